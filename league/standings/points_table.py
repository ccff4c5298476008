"""What each place is worth in games of a few sizes, for the page that explains the rules."""

from dataclasses import dataclass
from decimal import Decimal

from scoring.formula import FormulaError
from scoring.numbers import needed_decimals
from scoring.points import SAMPLE_BUY_IN, Scorer
from scoring.rules import PointsRules

_SIZES = (8, 16, 24, 40)
_PLACES = 16  # shown for a rule that scores every place


@dataclass(frozen=True)
class PointsTable:
    sizes: list[int]  # empty where the size makes no difference, and there is one column
    rows: dict[int, list[Decimal | None]]  # by place; None where there is no such place
    goes_on: bool  # lower places score too
    buy_in: Decimal | None  # what a formula with money in it was given
    uses_knockouts: bool

    @property
    def decimals(self) -> int:
        return needed_decimals(each for row in self.rows.values() for each in row if each)


def points_table(rules: PointsRules) -> PointsTable:
    scorer = Scorer(rules)
    listed = max(len(rules.places), len(rules.shares), *(len(b.places) for b in rules.bands), 0)
    goes_on = rules.kind in {"formula", "reverse_order"}
    places = _PLACES if goes_on else listed
    sizes = _sizes(rules, places)
    return PointsTable(
        sizes=[] if rules.kind == "table" else sizes,
        rows={
            place: [_points(scorer, size, place) for size in sizes]
            for place in range(1, min(places, sizes[-1]) + 1)
        },
        goes_on=goes_on,
        buy_in=SAMPLE_BUY_IN if scorer.uses_money else None,
        uses_knockouts=scorer.uses_knockouts,
    )


def _sizes(rules: PointsRules, places: int) -> list[int]:
    least = max(rules.minimum_entrants, 1)
    if rules.kind == "table":
        return [max(places, least)]
    if rules.kind == "bands":  # the largest game in each band has all of its places
        ends = [band.from_entrants - 1 for band in rules.bands[1:]]
        last = max(rules.bands[-1].from_entrants, len(rules.bands[-1].places))
        return sorted({max(size, least) for size in [*ends, last]})
    return sorted({max(size, least) for size in (*_SIZES[:-1], max(_SIZES[-1], places))})


def _points(scorer: Scorer, size: int, place: int) -> Decimal | None:
    try:
        return scorer.place_points(size, place) if place <= size else None
    except FormulaError:
        return None
