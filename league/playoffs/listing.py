"""A playoff's field as the office reads it, whether it is stored or only projected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from core.database import db
from league.playoffs.fields import projected_fields, rulings_of
from league.playoffs.finding import first_stage
from league.playoffs.models import Flight, NearMiss, PassedOver, Playoff, Qualification, Seat
from league.playoffs.seating import on_board, stored, venue_ids
from league.seasons.models import Season
from scoring.seats import Field
from venues.players.records import players_by_number
from venues.venue import Venue, all_venues


@dataclass(frozen=True)
class Listing:
    seats: Sequence[Seat] = ()  # those given up too
    passed_over: Sequence[PassedOver] = ()
    near_misses: Sequence[NearMiss] = ()

    def names(self) -> dict[int, str]:
        """Of everyone in it, by number."""
        everyone: list[Seat | PassedOver | NearMiss] = [*self.seats, *self.passed_over]
        everyone += self.near_misses
        return {each.player.id: each.player.name for each in everyone}


def listing_of(playoff: Playoff, today: date) -> Listing:
    """A later stage has none until it is seeded."""
    if not playoff.seeded_at:
        projected = projected_listings(playoff.season, today) if playoff.stage == 1 else {}
        return projected.get(playoff, Listing())
    reasons = selectinload(Seat.qualifications).options(
        selectinload(Qualification.venue),
        selectinload(Qualification.flight).joinedload(Flight.playoff).selectinload(Playoff.flights),
    )
    query = select(Playoff).filter_by(id=playoff.id)
    db.session.scalars(
        query.options(
            selectinload(Playoff.seats).options(reasons),
            selectinload(Playoff.passed_over).joinedload(PassedOver.venue),
            selectinload(Playoff.near_misses).joinedload(NearMiss.venue),
        )
    ).all()
    return Listing(playoff.seats, playoff.passed_over, playoff.near_misses)


def projected_listings(season: Season, today: date) -> dict[Playoff, Listing]:
    """In records that are never stored, so that `reasons` words them as it does the real ones."""
    fields = projected_fields(season, today)
    venues = {venue.id: venue for venue in all_venues(archived_too=True)}
    ids = venue_ids()
    return {
        playoff: _unstored(playoff, fields[group], ids, venues)
        for group, playoff in first_stage(season).items()
        if group in fields
    }


def _unstored(
    playoff: Playoff, field: Field, ids: Mapping[str | None, int], venues: Mapping[int, Venue]
) -> Listing:
    wild_cards, seated = rulings_of(playoff, "wild_card"), {seat.player for seat in field.seats}
    players = players_by_number(
        seated | {each.player for each in field.passed_over} | {m.player for m in field.near_misses}
    )
    seats = [
        Seat(
            player=players[seat.player],
            player_id=seat.player,
            seed=seat.seed,
            chips=seat.chips,
            answer="open",
            qualifications=[stored(each, ids) for each in seat.qualifications]
            or [Qualification(reason="wild_card", note=wild_cards[seat.player].reason)],
        )
        for seat in field.seats
    ]
    passed_over = [
        PassedOver(player=players[each.player], why=each.why, **on_board(each, ids))
        for each in field.passed_over
        if each.player not in seated
    ]
    near_misses = [
        NearMiss(
            player=players[each.player],
            seats=each.seats,
            gap=each.gap,
            tie_break=each.tie_break,
            **on_board(each, ids),
        )
        for each in field.near_misses
    ]
    on_boards: list[Qualification | PassedOver | NearMiss] = [*passed_over, *near_misses]
    for record in on_boards + [each for seat in seats for each in seat.qualifications]:
        record.venue = venues.get(record.venue_id or 0)
    return Listing(seats, passed_over, near_misses)
