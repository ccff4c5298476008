"""What a player's total leaves out: games that they were not in, and results that came too late."""

from dataclasses import dataclass, replace
from typing import Literal

from league.seasons.models import Season
from league.standings.facts import load_finishes, load_games
from league.standings.models import Board
from league.standings.terms import Terms
from scoring import facts

_MOST_GAMES = 30


@dataclass(frozen=True)
class Late:
    game: facts.Game
    change: Literal["added", "changed", "removed"]


@dataclass(frozen=True)
class Absences:
    games: list[facts.Game]  # latest first; none on a board over several venues, which has too many
    earlier: int  # how many more there are
    late: list[Late]


def read_absences(season: Season, board: Board, player: int) -> Absences:
    terms, scope = Terms.of(season), board.scope
    today = replace(terms, mark=None, marks={})
    counted = {each.game.id: each for each in load_finishes(terms, scope, [player])}
    current = counted
    if today != terms:
        current = {each.game.id: each for each in load_finishes(today, scope, [player])}
    named = counted | current
    late = [
        Late(each.game, "added" if n not in counted else "changed" if n in current else "removed")
        for n, each in named.items()
        if counted.get(n) != current.get(n)
    ]
    late.sort(key=lambda each: (each.game.date, each.game.number, each.game.id))
    held = load_games(today, scope) if board.venue else []
    games = [game for game in reversed(held) if game.id not in named]
    return Absences(games[:_MOST_GAMES], len(games[_MOST_GAMES:]), late)
