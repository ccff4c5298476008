"""A board's standings. Pages, files, sheets and the seeding all read them here."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from typing import Any

from sqlalchemy import func, select

from core.database import db
from league.seasons.models import Season
from league.standings.facts import count_games, load_adjustments, load_finishes, load_games
from league.standings.models import Board, Total
from league.standings.terms import Terms
from scoring import totals
from scoring.boards import counting_for
from scoring.numbers import round_points
from scoring.ranking import Standing, rank
from venues.calendar.models import Game
from venues.players.models import Player

_STORED = select(
    Total.__table__, Player.display_name, Player.name, Player.name_key, Player.source_id
).join(Player)
_STILL_NEWS = timedelta(weeks=2)  # long enough for a fortnightly venue


@dataclass(frozen=True, slots=True)
class Row:
    standing: Standing
    display_name: str
    name: str  # in full, so never for a public page
    source_id: str | None
    total_id: int

    @property
    def rank(self) -> int:
        return self.standing.rank

    @property
    def total(self) -> totals.Total:
        return self.standing.total

    @property
    def number(self) -> int:
        return self.standing.total.player


def read_standings(season: Season, board: Board) -> list[Row]:
    """By rank. Those who share one are listed by name, which decides nothing."""
    found = db.session.execute(_STORED.where(Total.board_id == board.id))
    return _rows(Terms.of(season), board, found)


def read_leaders(season: Season, boards: Sequence[Board], top: int) -> dict[Board, list[Row]]:
    """Each board's rows down to rank `top`, without reading the rest."""
    # Only equal points need a tie-break, so the rows with the most points rank as in the whole.
    by_points = func.rank().over(partition_by=Total.board_id, order_by=Total.points.desc())
    wanted = Total.board_id.in_([board.id for board in boards])
    placed = select(Total.id, by_points.label("place")).where(wanted).subquery()
    query = _STORED.where(Total.id.in_(select(placed.c.id).where(placed.c.place <= top)))
    found = defaultdict(list)
    for row in db.session.execute(query):
        found[row.board_id].append(row)
    terms = Terms.of(season)
    return {
        board: [row for row in _rows(terms, board, found[board.id]) if row.rank <= top]
        for board in boards
    }


def _rows(terms: Terms, board: Board, found: Iterable[Any]) -> list[Row]:
    stored = {row.player_id: row for row in found}
    worked = (
        totals.Total(
            player=row.player_id,
            points=round_points(row.points, terms.rules.decimals),
            games=row.games,
            wins=row.wins,
            knockouts=row.knockouts,
            tie_key=row.tie_key,
        )
        for row in stored.values()
    )
    rows = []
    for standing in _ranked(terms, board, worked):
        row = stored[standing.total.player]
        final = replace(standing, rank=row.final_rank) if row.final_rank else standing
        rows.append(Row(final, row.display_name, row.name, row.source_id, row.id))
    return sorted(rows, key=lambda row: (row.rank, stored[row.number].name_key, row.number))


def movement(season: Season, board: Board, rows: list[Row], today: date) -> dict[int, int | None]:
    """By player: places gained in the board's latest week, or None for someone new to it.

    The week ends on its last game, not today, so that players still see it as they arrive for
    the next. Empty for a closed season, in a board's first week, and after a long break.
    """
    if season.closed:
        return {}
    terms, scope = Terms.of(season), board.scope
    recent = load_games(terms, scope, Game.date >= today - _STILL_NEWS)
    days = [game.date for game in recent if game.counts and game.date]
    if not days:
        return {}
    week_ago = max(days) - timedelta(weeks=1)
    before = replace(terms, ends_on=min(week_ago, terms.ends_on))
    games_before = count_games(before, scope)
    if not games_before:
        return {}
    if counting_for(terms.rules, scope).drop_worst:
        changed = {row.number for row in rows}
    else:
        changed = {each.player for each in load_finishes(terms, scope, None, Game.date > week_ago)}
    earlier = totals.Tally(terms.rules).totals(
        scope,
        load_finishes(before, scope, changed),
        load_adjustments(before, scope, changed),
        board_games=games_before,
    )
    earlier += [row.total for row in rows if row.number not in changed]
    was = {standing.total.player: standing.rank for standing in _ranked(before, board, earlier)}
    return {row.number: was[row.number] - row.rank if row.number in was else None for row in rows}


def _ranked(terms: Terms, board: Board, worked: Iterable[totals.Total]) -> list[Standing]:
    return rank(worked, terms.rules.season.tie_breaks, partial(load_finishes, terms, board.scope))
