"""A small worked example of a counting rule, because best N and drop the worst K look alike."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import cycle, islice

from scoring.counting import count_games
from scoring.numbers import round_points
from scoring.rules import Counting

_SCORES = (60, 20, 100, 40, 80, 10, 70, 30, 90, 50)
_MISSED_GAME = 3


@dataclass(frozen=True, slots=True)
class ExampleGame:
    number: int
    points: Decimal | None  # None for the game that the player missed.
    counted: bool


@dataclass(frozen=True, slots=True)
class CountingExample:
    games: list[ExampleGame]
    counted_points: Decimal
    counted_games: int
    further_games: int
    further_credit: Decimal
    total: Decimal  # To two decimal places.


def counting_example(counting: Counting) -> CountingExample:
    """A short season with one game missed, just long enough for the rule to leave some out."""
    played = max((counting.best or counting.drop_worst) + 2, 5)
    scores = list(islice(cycle(_SCORES), played))
    count = count_games(counting, scores, decimals=0, board_games=played + 1)

    rows: list[tuple[Decimal | None, bool]] = [
        (Decimal(points), position not in count.dropped) for position, points in enumerate(scores)
    ]
    rows.insert(_MISSED_GAME - 1, (None, False))  # A zero here is always the first to be dropped.
    return CountingExample(
        games=[ExampleGame(number, *row) for number, row in enumerate(rows, start=1)],
        counted_points=count.counted_points,
        counted_games=count.counted_games,
        further_games=count.further_games,
        further_credit=count.further_credit,
        total=round_points(count.points, 2),
    )
