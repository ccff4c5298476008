"""A board as the public reads it: its rows, the cut, and who has moved."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby

from league.playoffs.finding import playoff_for
from league.playoffs.models import Playoff
from league.seasons.models import Season
from league.standings.facts import count_games
from league.standings.models import Board
from league.standings.reading import Row, movement, read_standings
from league.standings.seats import PASSED_DOWN, Mark, games_needed, is_final, seat_marks
from league.standings.terms import Terms
from scoring.boards import counting_for
from scoring.explain import describe_counting
from scoring.numbers import needed_decimals
from scoring.qualification import cut_rank
from scoring.rules import Counting


@dataclass(frozen=True)
class Listing:
    board: Board
    rows: list[Row]
    games: int
    cut: int | None
    games_needed: int
    moves: dict[int, int | None]
    decimals: int  # the fewest that show every total exactly
    marks: dict[int, Mark]
    counting: Counting
    final: bool
    playoff: Playoff | None

    @property
    def announced(self) -> bool:
        """Whether the marks are the seats that were given, and no longer a forecast."""
        return bool(self.playoff and self.playoff.announced_at)

    def inside_cut(self, row: Row) -> bool:
        return self.cut is not None and row.rank <= self.cut

    def mark(self, row: Row) -> Mark:
        return self.marks.get(row.number, Mark())

    def just_above(self, row: Row) -> list[Row]:
        """Whom the row is behind on a tie-break."""
        if not row.standing.behind_on:
            return []
        return self._by_rank.get(max((r for r in self._by_rank if r < row.rank), default=0), [])

    def just_below(self, row: Row) -> list[Row]:
        """Whom the row is ahead of on a tie-break."""
        if not row.standing.ahead_on:
            return []
        return self._by_rank.get(min((r for r in self._by_rank if r > row.rank), default=0), [])

    @cached_property
    def _by_rank(self) -> dict[int, list[Row]]:
        return {rank: list(rows) for rank, rows in groupby(self.rows, lambda row: row.rank)}

    @property
    def barred(self) -> set[int]:
        return {player for player, mark in self.marks.items() if mark.barred}

    @property
    def last_seat_by_rank(self) -> int:
        """How far down the standings a seat was passed."""
        return max((row.rank for row in self.rows if self.mark(row).note == PASSED_DOWN), default=0)

    @property
    def total_rule(self) -> str:
        """Empty where a total is the plain sum that anyone would expect."""
        counting = self.counting
        if counting.best:
            return " ".join(describe_counting(counting))
        plain = counting.total == "sum" and not counting.drop_worst
        return "" if plain else describe_counting(counting)[0]

    @property
    def why_zero(self) -> str:
        """Empty once there are more games than are dropped."""
        dropped = self.counting.drop_worst
        if not 0 < self.games <= dropped:
            return ""
        adjusted = any(row.total.points for row in self.rows)
        state = "Only adjustments count" if adjusted else "Everyone is on 0"
        games = (
            "the only game so far is" if self.games == 1 else f"all {self.games} games so far are"
        )
        return f"{state} because {games} left out. Points show from game {dropped + 1}."

    @property
    def above_the_line(self) -> int:
        """How many rows the cut line follows. Everyone level at the cut is among them."""
        return sum(map(self.inside_cut, self.rows))


def read_listing(season: Season, board: Board, today: date | None = None) -> Listing:
    """With `today`, it also has the movement since a week before."""
    rows = read_standings(season, board)
    playoff = None if board.extra else playoff_for(season, board.venue)
    final = is_final(season, board)
    return Listing(
        board=board,
        rows=rows,
        games=count_games(Terms.of(season), board.scope),
        cut=cut_rank(season.rules, board.scope, len(rows), season.seats_at(board.venue)),
        games_needed=games_needed(season, board),
        moves=movement(season, board, rows, today) if today and not final else {},
        decimals=needed_decimals(row.total.points for row in rows),
        marks=seat_marks(season, board, rows, playoff),
        counting=counting_for(season.rules, board.scope),
        final=final,
        playoff=playoff,
    )
