"""A board week by week: a row a player, and a column a game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from league.seasons.models import Season
from league.standings.facts import load_games
from league.standings.models import Board
from league.standings.reading import Row
from league.standings.statement import missed_games
from league.standings.terms import Terms
from league.standings.working import workings
from scoring import facts
from scoring.points import Scorer
from scoring.totals import Line


@dataclass(frozen=True, order=True)
class Column:
    """One game or, on a board over several venues, which has too many, the week from `day`."""

    day: date
    number: int = 0
    game_id: int | None = None


@dataclass(frozen=True)
class GridRow:
    row: Row
    cells: dict[Column, list[Line]]
    dropped_zeros: set[Column]  # missed games that were left out
    adjusted: bool


@dataclass(frozen=True)
class Grid:
    contested: set[int]  # the games with enough players for first place to be a win
    columns: list[Column]  # latest first, so that a phone shows last night without scrolling
    rows: list[GridRow]


def read_grid(season: Season, board: Board, rows: Sequence[Row]) -> Grid:
    scorer = Scorer(season.rules.points)
    games = [game for game in load_games(Terms.of(season), board.scope) if game.counts]
    columns = {game.id: _column(board, game, season.starts_on) for game in games}
    worked = workings(season, board, [row.number for row in rows])
    grid_rows = []
    for row in rows:
        if (working := worked.get(row.number)) is None:
            continue  # corrected off the board since its rows were read
        cells = defaultdict(list)
        for line in working.lines:
            if scorer.ranks(line.finish) and line.finish.game.id in columns:
                cells[columns[line.finish.game.id]].append(line)
        # Of equal games the later is dropped, and so it is with missed ones.
        missed = missed_games(scorer, working, games)[::-1] if working.missed_dropped else []
        zeros = {columns[game.id] for game in missed[: working.missed_dropped]}
        grid_rows.append(GridRow(row, dict(cells), zeros, bool(working.adjustments)))
    contested = {game.id for game in games if scorer.is_contested(game)}
    return Grid(contested, sorted(set(columns.values()), reverse=True), grid_rows)


def _column(board: Board, game: facts.Game, opening: date) -> Column:
    day = game.date or opening
    if board.venue:
        return Column(day, game.number, game.id)
    return Column(day - timedelta(days=(day - opening).days % 7))
