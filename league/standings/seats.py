"""Who on a board has a playoff seat or is on course for one, as far as the public may know."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from core.database import db
from league.playoffs.eligibility import STAFF, public_reason
from league.playoffs.models import PassedOver, Playoff, Qualification, Seat
from league.playoffs.reasons import board_of
from league.seasons.models import Season
from league.standings.facts import staff_numbers
from league.standings.models import Board, Total
from league.standings.reading import Row
from scoring.eligibility import TOO_FEW_GAMES
from scoring.qualification import cut_rank

PASSED_DOWN = "Seat passed down"
_TOO_FEW = "Too few games to qualify"


@dataclass(frozen=True)
class Mark:
    seated: bool = False
    note: str = ""  # where the rank alone would mislead
    barred: bool = False


def games_needed(season: Season, board: Board) -> int:
    if board.extra or not season.rules.playoffs.seats_anyone:
        return 0
    needed = season.rules.season.minimum_games
    member = season.membership(board.venue) if board.venue else None
    return (
        min(needed, member.minimum_games) if member and member.minimum_games is not None else needed
    )


def seat_marks(season: Season, board: Board, rows: Sequence[Row]) -> dict[int, Mark]:
    """By player number: the seats as they were given or, before the close, as things stand."""
    if board.extra or not season.rules.playoffs.seats_anyone:
        return {}
    marks = _as_seeded(season, board, rows) if season.closed else _on_course(season, board, rows)
    needed = games_needed(season, board)
    for row in rows:
        if (short := needed - row.total.games) > 0 and row.number not in marks:
            more = f"Needs {short} more {'game' if short == 1 else 'games'} to qualify"
            marks[row.number] = Mark(note=_TOO_FEW if season.closed else more, barred=True)
    return marks


def _on_course(season: Season, board: Board, rows: Sequence[Row]) -> dict[int, Mark]:
    """A ban or an age is private, so it shows only once it has cost a seat."""
    cut = cut_rank(season.rules, board.scope, len(rows), season.seats_at(board.venue)) or 0
    needed = games_needed(season, board)
    staff = staff_numbers() if season.rules.points.staff == "not_qualify" else frozenset()
    marks = {}
    for row in rows:
        if row.number in staff:
            marks[row.number] = Mark(note=public_reason(STAFF), barred=True)
        elif row.rank <= cut and row.total.games >= needed:
            marks[row.number] = Mark(seated=True)
    return marks


def _as_seeded(season: Season, board: Board, rows: Sequence[Row]) -> dict[int, Mark]:
    here, elsewhere = _qualifications(season, board)
    passed_down = [row.rank for row in rows if "pass_down" in here[row.number]]
    reached = max(
        [season.rules.playoffs.top_of(len(rows), season.seats_at(board.venue)), *passed_down]
    )
    marks = {}
    for row in rows:
        if reasons := here[row.number]:
            marks[row.number] = Mark(seated=True, note=_how_seated(reasons))
        elif row.rank <= reached and row.number in elsewhere:
            marks[row.number] = Mark(note=f"Has a seat from {board_of(elsewhere[row.number])}")
    passed_over = select(PassedOver.player_id, PassedOver.why).join(Playoff)
    passed_over = passed_over.where(
        Playoff.season_id == season.id, PassedOver.board_slug == board.slug
    )
    for player, why in db.session.execute(passed_over):
        note = _TOO_FEW if why == TOO_FEW_GAMES else public_reason(why)
        marks[player] = Mark(note=note, barred=True)
    return marks


def _qualifications(
    season: Season, board: Board
) -> tuple[defaultdict[int, set[str]], dict[int, Qualification]]:
    """For the board's players: the reasons earned on it, and the best one earned off it."""
    query = (
        select(Seat.player_id, Qualification)
        .join(Seat.qualifications)
        .join(Playoff, Playoff.id == Seat.playoff_id)
        .where(Playoff.season_id == season.id)
        .where(Seat.player_id.in_(select(Total.player_id).filter_by(board_id=board.id)))
        .options(joinedload(Qualification.venue))
        .order_by(Qualification.id)
    )
    here: defaultdict[int, set[str]] = defaultdict(set)
    elsewhere: dict[int, Qualification] = {}
    for player, each in db.session.execute(query):
        if each.board_slug == board.slug:
            here[player].add(each.reason)
        else:
            elsewhere.setdefault(player, each)
    return here, elsewhere


def _how_seated(reasons: set[str]) -> str:
    if "pass_down" in reasons:
        return PASSED_DOWN
    return "Seat for a win" if reasons == {"winner"} else ""
