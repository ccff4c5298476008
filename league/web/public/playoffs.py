"""A playoff's public page: its plans, then its field once announced, then its result."""

from collections.abc import Sequence
from typing import Any

from flask import Blueprint, abort, render_template

from core import clock
from league.playoffs.eligibility import public_reason, unbanned_field
from league.playoffs.game_day.draw import table_seats
from league.playoffs.game_day.winners import outcomes_of
from league.playoffs.models import NearMiss, PassedOver, Playoff, Seat
from league.playoffs.prizes.queries import prize_table
from league.playoffs.queries import is_played, load_in_full, playoffs_of, venues_feeding
from league.playoffs.reasons import describe_playoff, miss_reason, seat_reasons, standing_text
from league.playoffs.stacks import stack_working
from league.standings.boards import boards_where
from league.standings.models import Board
from league.web.access import for_anyone
from league.web.paging import page_of
from league.web.search import matches_search, search_term
from venues.players.models import Player
from venues.search import search_among
from venues.venue import Venue

blueprint = Blueprint("playoffs", __name__)

_SEATS = 50


@blueprint.get("/playoffs/<playoff:playoff>")
@for_anyone
def show(playoff: Playoff) -> str:
    load_in_full(playoff)
    venues = _venues(playoff)  # first, so that no seat has to fetch its own
    return render_template(
        "public/playoff.html",
        playoff=playoff,
        season=playoff.season,
        venues=venues,
        outcomes=outcomes_of(playoff),
        played=is_played(playoff),
        prizes=prize_table(playoff),
        how=describe_playoff(playoff),
        others=[each for each in playoffs_of(playoff.season) if each is not playoff],
        q=search_term(),
        # The template is given no seat until the field is public.
        field=_field(playoff, venues) if playoff.announced_at else None,
    )


@blueprint.get("/playoffs/<playoff:playoff>/stacks/<player:player>")
@for_anyone
def stack(playoff: Playoff, player: Player) -> str:
    seat = playoff.seat_of(player) if playoff.announced_at else None
    if seat is None or seat not in unbanned_field(playoff, clock.now()):
        abort(404)
    return render_template(
        "public/playoff/stack.html", playoff=playoff, seat=seat, lines=stack_working(playoff, seat)
    )


def _field(playoff: Playoff, venues: list[Venue]) -> dict[str, Any]:
    wanted = _matching([*playoff.seats, *playoff.passed_over, *playoff.near_misses], venues)
    playing = dict.fromkeys(unbanned_field(playoff, clock.now()))
    page = page_of([seat for seat in playing if seat in wanted], _SEATS)
    return {
        "size": len(playing),
        "page": page,
        "reasons": {seat: seat_reasons(seat) for seat in page.items},
        "tables": {n: at for flight in playoff.flights for n, at in table_seats(flight).items()},
        # Declined, expired, struck and banned read alike, so that none can be told from the rest.
        "given_up": [
            (seat.player, " · ".join(seat_reasons(seat)))
            for seat in playoff.seats
            if seat in wanted and seat not in playing
        ],
        "passed_over": [
            (each.player, f"{standing_text(each)} · {public_reason(each.why)}")
            for each in playoff.passed_over
            if each in wanted
        ],
        "near_misses": [
            (each.player, f"{standing_text(each)}. {miss_reason(each)}.")
            for each in playoff.near_misses
            if each in wanted
        ],
    }


def _matching(rows: Sequence[Seat | PassedOver | NearMiss], venues: list[Venue]) -> set[object]:
    """The rows that match the search, by player name or number, or by venue."""
    if not search_term():
        return set(rows)
    found = search_among(search_term(), {row.player_id: row.player.display_name for row in rows})
    at = {venue.id for venue in venues if matches_search(venue.name)}

    def played_at(row: Seat | PassedOver | NearMiss) -> set[int | None]:
        return {e.venue_id for e in row.qualifications} if isinstance(row, Seat) else {row.venue_id}

    return {row for row in rows if row.player_id in found or at & played_at(row)}


def _venues(playoff: Playoff) -> list[Venue]:
    """The venues whose standings feed a playoff. Empty for a later stage or a single board."""
    season = playoff.season
    if not playoff.from_standings or season.rules.season.boards == "league":
        return []
    members = venues_feeding(playoff)
    theirs = boards_where(season, Board.venue_id.in_([venue.id for venue in members]))
    played = {board.venue for board in theirs}
    return [v for v in members if v in played or not (playoff.announced_at or v.archived)]
