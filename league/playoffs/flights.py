"""When and where a playoff is played."""

from datetime import date, time

from core import audit
from core.audit import Actor
from core.database import operation
from league.playoffs.models import Flight, Playoff
from venues.calendar.games import add_game
from venues.venue import Venue


@operation
def add_flight(
    by: Actor,
    playoff: Playoff,
    venue: Venue,
    night: date,
    at: time,
    *,
    capacity: int | None = None,
    hall: str = "",
    table_size: int = 9,
) -> Flight:
    """The venue's hosts run it, by the venue's clock, even where it is played in another hall."""
    game = add_game(by, venue, night, at, title=playoff.name, counts=False)
    game.playoff, game.capacity = True, capacity
    flight = Flight(game=game, hall=hall, table_size=table_size)
    playoff.flights.append(flight)
    audit.record(by, "added a flight to", playoff, {"date": (None, night), "time": (None, at)})
    return flight
