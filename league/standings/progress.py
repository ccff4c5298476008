"""How a player's total stood after each night of a season."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from league.seasons.models import Season
from league.standings.facts import load_adjustments, load_finishes, load_games, load_nights
from league.standings.models import Board
from league.standings.terms import Terms
from scoring.boards import counting_for
from scoring.totals import Tally


@dataclass(frozen=True)
class Night:
    day: date
    total: Decimal
    played: bool
    won: bool


def read_progress(season: Season, board: Board, player: int) -> list[Night]:
    """From their first game on. Adjustments have no date, so they count from the start."""
    terms, scope = Terms.of(season), board.scope
    tally = Tally(terms.rules)
    finishes = list(filter(tally.scorer.ranks, load_finishes(terms, scope, [player])))
    adjustments = load_adjustments(terms, scope, [player])
    # Only dropping the worst needs each night's number of games.
    drops = counting_for(terms.rules, scope).drop_worst
    games_on = (
        Counter(game.date for game in load_games(terms, scope) if game.counts)
        if drops
        else Counter()
    )
    nights: list[Night] = []
    so_far, games, wins = [], 0, 0
    for day in load_nights(terms, scope):
        that_night = [finish for finish in finishes if finish.game.date == day]
        if nights and not that_night and not drops:
            nights.append(Night(day, nights[-1].total, played=False, won=False))
            continue
        so_far += that_night
        games += games_on[day]
        for total in tally.totals(scope, so_far, adjustments, board_games=games):
            nights.append(Night(day, total.points, bool(that_night), total.wins > wins))
            wins = total.wins
    return nights
