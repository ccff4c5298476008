"""A whole season at once, from its facts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from scoring.boards import Board, boards_for
from scoring.facts import Adjustment, Finish
from scoring.ranking import Standing, rank
from scoring.rules import Rules
from scoring.totals import Tally


@dataclass(slots=True)
class _Results:
    """One board's counting games and ranked finishes."""

    games: int = 0
    finishes: list[Finish] = field(default_factory=list)


def season_standings(
    rules: Rules, finishes: Iterable[Finish], adjustments: Iterable[Adjustment] = ()
) -> dict[Board, list[Standing]]:
    """Of each board that has a counting game: main boards first, then by slug."""
    tally = Tally(rules)
    adjustments = list(adjustments)
    boards = _sort_onto_boards(tally, finishes)
    standings = {}
    for board in sorted(boards, key=lambda board: (board.extra, board.slug, board.kind)):
        results = boards[board]
        totals = tally.totals(board, results.finishes, adjustments, board_games=results.games)
        standings[board] = rank(totals, rules.season.tie_breaks, partial(_finishes_of, results))
    return standings


def _sort_onto_boards(tally: Tally, finishes: Iterable[Finish]) -> dict[Board, _Results]:
    by_game: defaultdict[int, list[Finish]] = defaultdict(list)
    for finish in finishes:
        if finish.game.counts:
            by_game[finish.game.id].append(finish)

    boards: defaultdict[Board, _Results] = defaultdict(_Results)
    for result in by_game.values():
        game = result[0].game
        ranked = list(filter(tally.scorer.ranks, result))
        for board in boards_for(tally.rules, game.venue, game.date, game.group):
            boards[board].games += 1
            boards[board].finishes += ranked
    return boards


def _finishes_of(results: _Results, players: Collection[int]) -> Iterator[Finish]:
    return (finish for finish in results.finishes if finish.player in players)
