"""The winners of the monthly boards, such as Player of the Month."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, and_

from league.seasons.models import Season
from league.standings.boards import board_name, boards_where, count_boards
from league.standings.models import Board
from league.standings.rows import StandingsRow, read_leaders

MOST_LISTED = 200


@dataclass(frozen=True)
class MonthTitle:
    board: Board
    name: str
    winners: list[StandingsRow]  # more than one for a tie


def is_finished_month(today: date) -> ColumnElement[bool]:
    """Select a season's published monthly boards that have no game to come."""
    over = (
        (Board.month < today.replace(day=1))
        | (Season.ends_on < today)
        | Season.closed_at.is_not(None)
    )
    ours = (Board.season_id == Season.id) & (Board.generation == Season.generation)
    return and_(ours, Board.month.is_not(None), over)


def month_titles(season: Season, today: date) -> list[MonthTitle] | None:
    """List the finished months' winners, latest first. None if they are too many for one page."""
    if not any(board.period == "month" for board in season.rules.season.extra_boards):
        return []
    if count_boards(season, is_finished_month(today)) > MOST_LISTED:
        return None
    boards = boards_where(season, is_finished_month(today))
    boards.sort(key=lambda board: board.month or date.min, reverse=True)
    leaders = read_leaders(season, boards, 1)
    return [MonthTitle(b, board_name(season, b), leaders[b]) for b in boards if leaders[b]]
