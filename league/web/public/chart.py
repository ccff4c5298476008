"""Where the marks of a season's chart go. The template draws them as SVG."""

from dataclasses import dataclass
from decimal import Decimal
from math import ceil, floor

from league.standings.progress import Night

_WIDTH, _HEIGHT = 340, 150
_RIGHT, _TOP, _BOTTOM = 330, 12, 124
_DIGIT = 7  # about how wide one is, in the same units


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    night: Night


@dataclass(frozen=True)
class Chart:
    marks: list[Mark]
    levels: list[tuple[float, Decimal]]  # each grid line's height and figure
    zero: float
    left: int
    right: int = _RIGHT
    width: int = _WIDTH
    height: int = _HEIGHT


def draw(nights: list[Night]) -> Chart | None:
    """One night makes no line."""
    if len(nights) < 2:
        return None
    totals = [night.total for night in nights]
    figures = _round_figures(min(*totals, Decimal(0)), max(*totals, Decimal(0)))
    low, high = figures[0], figures[-1]
    left = 12 + _DIGIT * max(len(f"{figure:,f}") for figure in figures)
    first, days = nights[0].day, (nights[-1].day - nights[0].day).days

    def height(total: Decimal) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * float((total - low) / (high - low)), 1)

    def across(night: Night) -> float:
        return round(left + (_RIGHT - left) * (night.day - first).days / days, 1)

    return Chart(
        marks=[Mark(across(night), height(night.total), night) for night in nights],
        levels=[(height(figure), figure) for figure in figures],
        zero=height(Decimal(0)),
        left=left,
    )


def _round_figures(low: Decimal, high: Decimal) -> list[Decimal]:
    """A few, in steps of 1, 2 or 5 times a power of ten, that take in both ends."""
    if low == high:
        high += 1
    rough = (high - low) / 4
    steps = (Decimal(digit).scaleb(rough.adjusted()) for digit in (1, 2, 5, 10))
    step = next(step for step in steps if step >= rough)
    return [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
