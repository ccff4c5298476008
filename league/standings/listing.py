"""A board as the public reads it: its rows, the cut, and who has moved."""

from dataclasses import dataclass
from datetime import date

from league.seasons.models import Season
from league.standings.boards import boards_of, find_board
from league.standings.facts import count_games
from league.standings.models import Board
from league.standings.reading import Row, movement, read_standings
from league.standings.terms import Terms
from scoring.numbers import needed_decimals
from scoring.qualification import cut_rank
from venues.venue import Venue


@dataclass(frozen=True)
class Listing:
    board: Board
    rows: list[Row]
    games: int
    cut: int | None
    games_needed: int
    moves: dict[int, int | None]
    decimals: int  # the fewest that show every total exactly

    def inside_cut(self, row: Row) -> bool:
        return self.cut is not None and row.rank <= self.cut

    def games_short(self, row: Row) -> int:
        return max(self.games_needed - row.total.games, 0)

    @property
    def above_the_line(self) -> int:
        """How many rows the cut line follows. Everyone level at the cut is among them."""
        return sum(map(self.inside_cut, self.rows))


def read_listing(season: Season, board: Board, today: date | None = None) -> Listing:
    """With `today`, it also has the movement since a week before."""
    rows = read_standings(season, board)
    return Listing(
        board=board,
        rows=rows,
        games=count_games(Terms.of(season), board.scope),
        cut=cut_rank(season.rules, board.scope),
        games_needed=_games_needed(season, board),
        moves=movement(season, board, rows, today) if today else {},
        decimals=needed_decimals(row.total.points for row in rows),
    )


def main_boards_at(season: Season, venue: Venue) -> list[Board]:
    """Where the venue's games earn seats: its own boards, or the league's one."""
    if season.rules.season.boards != "league":
        return boards_of(season, venue)
    board = find_board(season, "league")
    return [board] if board else []


def _games_needed(season: Season, board: Board) -> int:
    if board.extra or not season.rules.playoffs.seats_anyone:
        return 0
    needed = season.rules.season.minimum_games
    member = season.membership(board.venue) if board.venue else None
    return (
        min(needed, member.minimum_games) if member and member.minimum_games is not None else needed
    )
