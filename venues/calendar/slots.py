"""Slots, and the games that they generate."""

from collections.abc import Sequence
from datetime import date, time

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.clock import check_days
from core.database import db, operation
from core.refusal import Refusal
from venues.calendar.games import HAS_RECORDS, number_night, place_on_night
from venues.calendar.holidays import cancel_for, holidays_at
from venues.calendar.models import Game, Holiday, Slot
from venues.venue import Venue


def slots_at(venue: Venue) -> list[Slot]:
    slots = db.session.scalars(select(Slot).filter_by(venue_id=venue.id))
    return sorted(slots, key=lambda slot: (slot.starts_on.weekday(), slot.time))


@operation
def add_slot(by: Actor, venue: Venue, starts_on: date, at: time, every_weeks: int = 1) -> Slot:
    check_days(starts_on, None)
    slot = Slot(venue_id=venue.id, starts_on=starts_on, time=at, every_weeks=every_weeks)
    _check_free(venue, slot, at)
    audit.add(by, slot, starts_on=starts_on, time=at, every_weeks=every_weeks)
    return slot


@operation
def edit_slot(by: Actor, slot: Slot, *, at: time, ends_on: date | None) -> None:
    """A new time reaches the games still to come, but for those moved by hand."""
    check_days(None, ends_on)
    coming = db.session.scalars(
        select(Game).where(
            Game.slot_id == slot.id,
            Game.date >= slot.venue.tonight(by.now),
            Game.date == Game.slot_date,
            Game.time == slot.time,
        )
    ).all()
    audit.change(by, "edited", slot, {"time": at, "ends_on": ends_on})
    _check_free(slot.venue, slot, at)
    for game in coming:
        game.time = at
        number_night(slot.venue, game.date)


@operation
def generate_games(venue: Venue, spans: Sequence[tuple[date, date]]) -> None:
    """Make the venue's generated games match its slots over these spans of days.

    Running it again changes nothing. A game that has a sign-in or a result always stays.
    """
    wanted: dict[tuple[int | None, date | None], tuple[Slot, date]] = {
        (slot.id, night): (slot, night)
        for slot in slots_at(venue)
        for first, last in spans
        for night in slot.nights(first, last)
    }
    generated = select(Game, HAS_RECORDS).where(
        Game.venue_id == venue.id, Game.slot_id.is_not(None)
    )
    for game, has_records in db.session.execute(generated).all():
        if wanted.pop((game.slot_id, game.slot_date), None) is None and not has_records:
            db.session.delete(game)
            number_night(venue, game.date)
    holidays = holidays_at(venue)
    for slot, night in sorted(wanted.values(), key=lambda pair: pair[0].time):
        _generate(slot, night, holidays.get(night))


def _generate(slot: Slot, night: date, holiday: Holiday | None) -> None:
    game = _imported_game(slot.venue, night)
    if game is None:
        game = Game(venue=slot.venue, time=slot.time)
        place_on_night(game, night)
        if holiday:
            cancel_for(holiday, game)
    game.slot_id, game.slot_date, game.time = slot.id, night, slot.time


def _imported_game(venue: Venue, night: date) -> Game | None:
    """A slot takes over a game from a results file, rather than doubling it."""
    query = select(Game).filter_by(venue_id=venue.id, date=night, time=None)
    return db.session.scalar(query.order_by(Game.number).limit(1))


def _check_free(venue: Venue, slot: Slot, at: time) -> None:
    for other in slots_at(venue):
        first = max(slot.starts_on, other.starts_on)
        last = date.fromordinal(first.toordinal() + 14)
        same_nights = set(slot.nights(first, last)) & set(other.nights(first, last))
        if other is not slot and other.time == at and same_nights:
            raise Refusal(
                f"{venue.name} already has a game at that time on {slot.weekday}s.", field="time"
            )
