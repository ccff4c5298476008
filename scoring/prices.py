"""What it costs to play, for trying a formula on games that have not happened."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from scoring.numbers import ZERO


class Price(NamedTuple):
    buy_in: Decimal = ZERO
    paid: Decimal = ZERO  # The buy-in, unless the results record only what was paid.


NO_PRICE = Price()


def usual_price(recorded: Mapping[tuple[Decimal | None, Decimal | None], int]) -> Price:
    """From how many finishes have each pair of buy-in and amount paid."""
    buy_ins: Counter[Decimal] = Counter()
    payments: Counter[Decimal] = Counter()
    for (buy_in, paid), count in recorded.items():
        buy_ins[buy_in or ZERO] += count
        payments[paid or ZERO] += count
    usual = _commonest(buy_ins)
    return Price(usual, usual or _commonest(payments))


def _commonest(amounts: Counter[Decimal]) -> Decimal:
    return max(filter(None, amounts), key=lambda each: (amounts[each], each), default=ZERO)
