"""Adding, moving, cancelling and removing a playoff's flights, whose games change only here."""

from datetime import date, time

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.games.calendar.changes import reschedule
from league.games.calendar.recurring import fill_calendar
from league.games.calendar.venues import seat_waiting
from league.ledger.settlement import settle
from league.playoffs.invitations.updates import notify_flight_change
from league.playoffs.models import Flight, Playoff
from league.playoffs.planning import plan_playoffs
from league.playoffs.stacks import catching_up_stacks
from venues.calendar import games
from venues.results.revisions import has_result, was_reported
from venues.venue import Venue


def is_last_to_play(flight: Flight) -> bool:
    """Whether it is the only one of several flights that still lacks a result."""
    live = flight.playoff.active_flights
    return len(live) > 1 and [each for each in live if not has_result(each.game)] == [flight]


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
    """Add a flight. The venue gives its hosts and time zone, even if it is in another hall."""
    game = games.add_game(by, venue, night, at, title=playoff.name, counts=False)
    game.playoff, game.capacity = True, capacity
    flight = Flight(game=game, hall=hall, table_size=table_size)
    with catching_up_stacks(by, playoff):
        playoff.flights.append(flight)
        db.session.flush()
    audit.record(by, "added a flight to", playoff, {"date": (None, night), "time": (None, at)})
    notify_flight_change(by, flight, "added")
    return flight


@operation
def edit_flight(
    by: Actor,
    flight: Flight,
    venue: Venue,
    night: date,
    at: time,
    *,
    capacity: int | None,
    hall: str,
    table_size: int,
    clear_sign_ins: bool = False,
) -> None:
    """Change a flight, and mail its players if it moved. A smaller capacity unseats nobody."""
    game, left = flight.game, flight.game.venue
    moved = (venue, night, at, hall) != (left, game.date, game.time, flight.hall)
    if night != game.date and was_reported(game):
        raise Refusal("This flight has had a result, so its date stays.", field="date")
    reschedule(by, game, night, at, venue, clear_sign_ins=clear_sign_ins)
    if audit.change(by, "edited", game, {"capacity": capacity}):
        seat_waiting(by, game)
    before = {"hall": flight.hall, "table_size": flight.table_size}
    after = {"hall": hall, "table_size": table_size}
    if changes := {key: (was, after[key]) for key, was in before.items() if was != after[key]}:
        audit.record(by, "edited a flight of", flight.playoff, changes)
    flight.hall, flight.table_size = hall, table_size
    flight.version += 1
    if moved:
        fill_calendar(left)  # it may have stood in for a regular game
        if not game.cancelled and not has_result(game):
            notify_flight_change(by, flight, "moved")


@operation
def cancel_flight(by: Actor, flight: Flight, reason: str) -> None:
    """Cancel a flight. Its players keep their seats, and are in it again if it is put back."""
    if flight.game.cancelled:
        raise Refusal(f"{flight.title} is already cancelled.")
    with catching_up_stacks(by, flight.playoff):
        games.cancel_game(by, flight.game, reason)
    settle(by, flight.game)
    notify_flight_change(by, flight, "cancelled")


@operation
def put_back_flight(by: Actor, flight: Flight) -> None:
    game = flight.game
    if not game.cancelled:
        raise Refusal(f"{flight.title} is not cancelled.")
    if game.venue.archived:
        raise Refusal(f"{game.venue.name} is archived. Give the flight another venue first.")
    games.check_time_still_free(game)
    with catching_up_stacks(by, flight.playoff):
        games.restore_game(by, game)
    settle(by, game)
    notify_flight_change(by, flight, "put back")


@operation
def remove_flight(by: Actor, flight: Flight) -> None:
    season = flight.playoff.season
    drop_flight(by, flight)
    if not season.closed:
        plan_playoffs(season)  # one that lost its venues was kept only for its plans


@operation
def drop_flight(by: Actor, flight: Flight) -> None:
    """Delete a flight that has no sign-in or result. Its players are told it is cancelled."""
    playoff, game = flight.playoff, flight.game
    if games.has_records(game):
        raise Refusal(f"{flight.title} has a check-in or a result, so it stays.")
    if not game.cancelled:
        cancel_flight(by, flight, "")
    for seat in playoff.seats:
        if seat.flight is flight or len(playoff.flights) == 1:
            seat.flight = seat.table_number = seat.table_seat = None
    audit.record(by, "removed a flight from", playoff, {"date": (game.date, None)})
    playoff.flights.remove(flight)
    db.session.flush()
    games.remove_game(by, game)
    fill_calendar(game.venue)
