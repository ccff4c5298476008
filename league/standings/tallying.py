"""Everyone's totals straight from the results, holding only a few finishes at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import attrgetter

from league.standings.facts import load_adjustments, load_games, stream_finishes
from league.standings.terms import Terms
from league.standings.totals import find_failures
from scoring.boards import Board, boards_for
from scoring.facts import Finish, Game
from scoring.totals import Tally, Total


@dataclass
class Tallied:
    games: Counter[Board]  # on each board that has any that count
    totals: dict[Board, list[Total]]
    failures: dict[int, str] = field(default_factory=dict)  # by game


def tally_up(terms: Terms, only: Board | None = None) -> Tallied:
    """For every board, or for one."""
    games = load_games(terms, only)
    return tally_finishes(terms, games, stream_finishes(terms, only, games), only)


def tally_finishes(
    terms: Terms, games: Iterable[Game], by_player: Iterable[Finish], only: Board | None = None
) -> Tallied:
    boards: dict[int, list[Board]] = {}
    alike: dict[Board, Board] = {}  # one object for each, which a dictionary finds fastest
    for game in (each for each in games if each.counts):
        scopes = [only] if only else boards_for(terms.rules, game.venue, game.date, game.group)
        boards[game.id] = [alike.setdefault(scope, scope) for scope in scopes]
    adjustments = defaultdict(list)
    for adjustment in load_adjustments(terms):
        adjustments[adjustment.player].append(adjustment)

    tally, counts = Tally(terms.rules), Counter(b for each in boards.values() for b in each)
    found = Tallied(counts, {board: [] for board in counts})
    for player, own in groupby(by_player, attrgetter("player")):
        finishes, applied = list(own), adjustments.get(player, ())
        found.failures |= find_failures(tally.scorer, finishes)
        for board, total in tally.on_each_board(finishes, applied, lambda g: boards[g.id], counts):
            found.totals[board].append(total)
    return found
