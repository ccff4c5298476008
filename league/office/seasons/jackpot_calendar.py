"""A jackpot season's place in the calendar: its scoring weeks, and the night after them."""

from datetime import date, timedelta
from itertools import islice

from core.audit import Actor
from core.database import operation
from core.formats import format_date
from core.refusal import Refusal
from league.games.calendar.flights import add_flight, edit_flight
from league.games.calendar.seat_holders import tracking_game_changes
from league.ledger.pots import jackpot_game, jackpot_venue
from league.playoffs.queries import playoff_for
from league.seasons.models import Season
from venues.calendar.games import has_records, remove_game
from venues.calendar.holidays import holidays_at
from venues.calendar.slots import slots_at
from venues.game import Slot, games_on
from venues.house_rules.stored import venue_rules
from venues.venue import Venue

JACKPOT_GAME = "Jackpot game"
_DAY = timedelta(days=1)
_FAR = timedelta(days=366 * 5)


def scoring_weeks(venue: Venue) -> int:
    """Return the weeks before each jackpot game, or 0 where the venue has none."""
    money = venue_rules(venue).money
    return money.scoring_weeks if money.on else 0


def usual_slot(venue: Venue, since: date) -> Slot | None:
    """Return the slot that has the venue's first game from that day on."""
    first = {s: night for s in slots_at(venue) for night in islice(s.nights(since, date.max), 1)}
    return min(first, key=lambda slot: (first[slot], slot.time), default=None)


def nights_of(slot: Slot, since: date, count: int) -> list[date]:
    """List a slot's next `count` nights, skipping holidays, or fewer if the slot ends."""
    holidays = holidays_at(slot.venue)
    return list(islice((n for n in slot.nights(since, since + _FAR) if n not in holidays), count))


def nights_from(venue: Venue, since: date) -> list[date]:
    """List the scoring nights and then the jackpot's, or none if the calendar cannot fit them."""
    slot = usual_slot(venue, since)
    return _run_of(slot, since) if slot else []


def nights_after(season: Season) -> list[date]:
    """List the next season's nights, which start after this one's jackpot game."""
    game, slot = jackpot_game(season), _slot_of(season)
    if slot is None:
        return []
    kept = [game.date] if game else nights_of(slot, season.ends_on + _DAY, 1)
    return _run_of(slot, max([season.ends_on, *kept]) + _DAY)


@operation
def place_jackpot_game(by: Actor, season: Season) -> None:
    """Put the jackpot game on the first usual night after the season, unless it is later."""
    venue = jackpot_venue(season)
    playoff = playoff_for(season, venue)
    flight = next(iter(playoff.active_flights), None) if playoff else None
    if playoff is None or (playoff.flights and (not flight or flight.game.date > season.ends_on)):
        return
    slot = _slot_of(season)
    nights = nights_of(slot, season.ends_on + _DAY, 1) if slot else []
    if slot is None or not nights:
        return
    night = nights[0]
    # Another season may have made an ordinary game there. The flight stands in for it.
    for game in games_on(venue, night):
        if game.time == slot.time and not game.playoff:
            if has_records(game):
                raise Refusal(f"The jackpot game would be on {format_date(night)}, which is taken.")
            with tracking_game_changes(by, venue):
                remove_game(by, game)
    if flight:
        room, hall, size = flight.game.capacity, flight.hall, flight.table_size
        edit_flight(by, flight, venue, night, slot.time, capacity=room, hall=hall, table_size=size)
        return
    if not playoff.named:
        playoff.name, playoff.named = JACKPOT_GAME, True
    size = venue_rules(venue).seating.table_size
    add_flight(by, playoff, venue, night, slot.time, table_size=size)


def _slot_of(season: Season) -> Slot | None:
    """Return the slot that the season began on or, if the venue is changing night, the new one."""
    slot = usual_slot(jackpot_venue(season), season.starts_on)
    if slot and slot.ends_on:
        return usual_slot(slot.venue, slot.ends_on + _DAY) or slot
    return slot


def _run_of(slot: Slot, since: date) -> list[date]:
    weeks = scoring_weeks(slot.venue)
    nights = nights_of(slot, since, weeks + 1)
    return nights if 0 < weeks < len(nights) else []
