"""Which of a player's games count, and what they come to."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from scoring.numbers import ARITHMETIC, from_units
from scoring.rules import Counting


class Count(NamedTuple):
    dropped: frozenset[int]  # Positions among the games played.
    missed_dropped: int
    counted_games: int  # Under drop_worst, this includes missed games that were not dropped.
    counted_points: Decimal
    further_games: int
    further_credit: Decimal
    points: Decimal  # Not yet rounded.


def count_games(counting: Counting, units: Sequence[int], decimals: int, board_games: int) -> Count:
    """Count the games that a player played, given as scaled points in date order."""
    played = len(units)
    missed = max(board_games - played, 0) if counting.drop_worst else 0
    surplus = max(played - counting.best, 0) if counting.best else 0
    to_drop = min(counting.drop_worst, played + missed) or surplus

    # A missed game is a zero: it goes after any game that lost points, and before the rest.
    losses = sum(points < 0 for points in units) if missed else 0
    missed_dropped = min(missed, max(to_drop - losses, 0))
    dropped = _worst(units, to_drop - missed_dropped)

    counted_games = played + missed - to_drop
    counted_points = from_units(sum(units) - sum(units[game] for game in dropped), decimals)
    points = counted_points
    if counting.total == "mean" and counted_games:
        points = ARITHMETIC.divide(points, counted_games)
    credit = ARITHMETIC.multiply(counting.further_games, surplus)
    points = ARITHMETIC.add(points, credit)
    return Count(dropped, missed_dropped, counted_games, counted_points, surplus, credit, points)


def _worst(units: Sequence[int], how_many: int) -> frozenset[int]:
    if not how_many:
        return frozenset()
    # Of equal games the later is dropped, so a game stops counting only when it is beaten.
    latest_first = reversed(range(len(units)))
    return frozenset(sorted(latest_first, key=units.__getitem__)[:how_many])
