"""Holidays cancel the games that slots generate. A game added by hand goes ahead."""

from datetime import date

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.clock import check_days, long_date
from core.database import db, operation
from core.names import checked_name
from core.refusal import Refusal
from venues.calendar.games import HAS_RECORDS
from venues.calendar.models import Game, Holiday
from venues.venue import Venue


def holidays_at(venue: Venue) -> dict[date, Holiday]:
    query = select(Holiday).where(Holiday.venue_id.is_(None) | (Holiday.venue_id == venue.id))
    return {holiday.date: holiday for holiday in db.session.scalars(query)}


@operation
def add_holiday(by: Actor, day: date, name: str, venue: Venue | None = None) -> int:
    """Returns how many games it cancelled."""
    check_days(day, None)
    same = db.session.scalar(select(Holiday).filter_by(date=day, venue=venue))
    if same:
        raise Refusal(f"{long_date(day)} is already a holiday: {same.name}.", field="date")
    holiday = Holiday(date=day, name=checked_name(name), venue=venue)
    audit.add(by, holiday, date=day, name=holiday.name)
    query = select(Game).where(Game.date == day, Game.slot_date == day, ~Game.cancelled)
    if venue:
        query = query.where(Game.venue_id == venue.id)
    games = db.session.scalars(query.where(~HAS_RECORDS)).all()
    for game in games:
        cancel_for(holiday, game)
        game.version += 1
    return len(games)


@operation
def remove_holiday(by: Actor, holiday: Holiday) -> None:
    games = db.session.scalars(select(Game).filter_by(holiday_id=holiday.id)).all()
    for game in games:
        game.cancelled, game.cancel_reason, game.holiday_id = False, "", None
        game.version += 1
    gone = {"date": (holiday.date, None), "name": (holiday.name, None)}
    audit.record(by, "removed", holiday, gone)
    db.session.delete(holiday)
    for game in games:
        if other := holidays_at(game.venue).get(game.date):
            cancel_for(other, game)


def cancel_for(holiday: Holiday, game: Game) -> None:
    game.cancelled, game.cancel_reason, game.holiday_id = True, holiday.name, holiday.id
