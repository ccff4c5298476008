"""Reads the public part of a player's playoffs: titles, seats and narrow misses."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Select, select, union
from sqlalchemy.orm import contains_eager, joinedload, lazyload, selectinload

from core import clock
from core.database import db
from core.formats import format_number, ordinal
from league.playoffs.eligibility import banned_seats
from league.playoffs.game_day.winners import ChampionTitle, titles_in
from league.playoffs.models import Flight, NearMiss, PassedOver, Playoff, Qualification, Seat
from league.playoffs.queries import PLAYED
from league.playoffs.reasons import miss_reason, seat_reasons, standing_text
from league.publishing.standings.seat_status import NOT_PLAYING, why_passed_over
from league.seasons.models import Season
from venues.players.models import Player
from venues.results.models import Placing, Revision
from venues.results.revisions import stood_at


class HeldSeat(NamedTuple):
    seat: Seat
    reasons: list[str]
    flights: list[Flight]  # theirs, or all that they may choose from
    finish: str  # empty while it is still to be played
    won: bool


class MissedPlayoff(NamedTuple):
    playoff: Playoff
    reasons: list[str]


def playoffs_of_player(player: Player) -> tuple[list[HeldSeat], list[MissedPlayoff]]:
    """Lists the player's announced seats, and the playoffs that they missed, latest first."""
    finishes = {row[0]: _finish(*row[1:]) for row in db.session.execute(_seats(player)).unique()}
    seats = list(finishes)
    banned = banned_seats(seats, clock.now())
    playing = [seat for seat in seats if seat.held and seat not in banned]
    held = [
        HeldSeat(
            seat,
            seat_reasons(seat),
            [seat.flight] if seat.flight else seat.playoff.flights,
            *finishes[seat],
        )
        for seat in playing
    ]
    given = {seat.playoff for seat in seats}
    missed = {seat.playoff: [NOT_PLAYING] for seat in seats if seat not in playing}
    for playoff, reason in _left_out(player):
        if playoff not in given:
            missed.setdefault(playoff, []).append(reason)
    latest = sorted(missed, key=lambda each: (each.season.ends_on, each.id), reverse=True)
    return held, [MissedPlayoff(playoff, missed[playoff]) for playoff in latest]


def titles_of(player: Player, seats: list[HeldSeat]) -> list[ChampionTitle]:
    """Lists the player's titles, latest first, looking only in seasons where they won a flight."""
    seasons = list(dict.fromkeys(each.seat.playoff.season for each in seats if each.won))
    played = titles_in(seasons).values() if seasons else ()
    return [title for titles in played for title in titles if player in title.winners]


def _finish(is_played: bool, place: int | None, entrants: int | None) -> tuple[str, bool]:
    """Describes a finish in a playoff, and says if it is a win."""
    if entrants is None:
        return "Not in the result" if is_played else "", False
    if place is None:
        return "Played", False
    return f"Finished {ordinal(place)} of {format_number(entrants)}", place == 1


def _seats(player: Player) -> Select[Seat, bool, int | None, int | None]:
    """Selects their announced seats, each with what `_finish` takes."""
    finish = (
        select(Flight.playoff_id, Placing.place, Revision.entrants)
        .join(Revision, Revision.game_id == Flight.game_id)
        .join(Placing, Placing.revision_id == Revision.id)
        .where(Placing.player_id == player.id, stood_at(None))
        .subquery()
    )
    public = (
        select(Seat, PLAYED, finish.c.place, finish.c.entrants)
        .join(Seat.playoff)
        .join(Season)
        .outerjoin(finish, finish.c.playoff_id == Playoff.id)
        .where(Seat.player_id == player.id, Playoff.announced_at.is_not(None))
    )
    return public.order_by(Season.ends_on.desc(), Playoff.stage.desc(), Playoff.id).options(
        contains_eager(Seat.playoff).options(
            contains_eager(Playoff.season), joinedload(Playoff.flights)
        ),
        joinedload(Seat.qualifications).options(
            joinedload(Qualification.venue),
            selectinload(Qualification.flight)
            .joinedload(Flight.playoff)
            .selectinload(Playoff.flights),
        ),
    )


def _left_out(player: Player) -> Iterator[tuple[Playoff, str]]:
    barred, near = PassedOver.player_id == player.id, NearMiss.player_id == player.id
    theirs = union(
        select(PassedOver.playoff_id).where(barred), select(NearMiss.playoff_id).where(near)
    )
    query = (
        select(Playoff, PassedOver, NearMiss)
        .select_from(Playoff)
        .outerjoin(PassedOver, (PassedOver.playoff_id == Playoff.id) & barred)
        .outerjoin(NearMiss, (NearMiss.playoff_id == Playoff.id) & near)
        .where(Playoff.id.in_(theirs), Playoff.announced_at.is_not(None))
        .order_by(PassedOver.id, NearMiss.id)
        .options(*map(joinedload, (Playoff.season, PassedOver.venue, NearMiss.venue)))
        .options(lazyload(PassedOver.player), lazyload(NearMiss.player))  # or it is an inner join
    )
    rows = db.session.execute(query).all()
    for passed, playoff in {row[1]: row[0] for row in rows if row[1]}.items():
        yield playoff, f"{standing_text(passed)}. {why_passed_over(passed.why)}."
    for miss, playoff in {row[2]: row[0] for row in rows if row[2]}.items():
        yield playoff, f"{standing_text(miss)}. {miss_reason(miss)}."
