"""Changing a venue's details, with what follows at its door."""

from sqlalchemy import select

from core.audit import Actor
from core.database import db, operation
from venues.calendar.games import HAS_RESULT
from venues.calendar.models import Game
from venues.players.models import Player
from venues.signin.entries import move_up
from venues.signin.models import Entry
from venues.venue import Venue, edit_venue


@operation
def change_venue(
    by: Actor,
    venue: Venue,
    *,
    name: str,
    timezone: str,
    address: str,
    capacity: int | None,
    age_exception: bool,
    takes_reservations: bool,
) -> list[Player]:
    """Returns whoever got a seat from a waiting list, now that there is more room."""
    edit_venue(
        by,
        venue,
        name=name,
        timezone=timezone,
        address=address,
        capacity=capacity,
        age_exception=age_exception,
        takes_reservations=takes_reservations,
    )
    waited_for = select(Game).where(
        Game.venue_id == venue.id,
        Game.date >= venue.tonight(by.now),
        Game.id.in_(select(Entry.game_id).where(Entry.waiting)),
        ~Game.cancelled,
        ~HAS_RESULT,
    )
    seated = [player for game in db.session.scalars(waited_for).all() for player in move_up(game)]
    return list(dict.fromkeys(seated))
