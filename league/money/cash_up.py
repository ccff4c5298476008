"""The cash-up: what the cash box should hold at the end of the night, and what it does."""

from collections import Counter
from dataclasses import dataclass

from core import audit
from core.audit import Actor
from core.database import operation
from core.refusal import Conflict, Refusal
from league.ledger.accounts import POTS, LedgerAccount, MoneyKind, balances_of, owed_in
from league.ledger.entries import posted
from league.ledger.models import Books
from league.ledger.payments import books_of, money_rules, open_books, payments_of
from league.ledger.settlement import settle
from league.services.currency import format_money
from venues.game import Game

_SOLD = {
    MoneyKind.BUY_IN: "Buy-ins",
    MoneyKind.RE_ENTRY: "Re-entries",
    MoneyKind.REBUY: "Rebuys",
    MoneyKind.ADD_ON: "Add-ons",
}


@dataclass(frozen=True)
class CashUp:
    books: Books | None
    flows: dict[str, int]  # in and out of the box
    shares: dict[str, int]  # whose the rest is. They add up to the same.

    @property
    def float_cents(self) -> int:
        return self.books.float_cents if self.books else 0

    @property
    def takings(self) -> int:
        return sum(self.flows.values())

    @property
    def expected(self) -> int:
        return self.float_cents + self.takings

    @property
    def difference(self) -> int | None:
        """What the box was over or, if negative, under by when it was counted."""
        return difference_in(self.books) if self.books else None

    @property
    def is_stale(self) -> bool:
        """Whether cash has moved since the count."""
        return self.books is not None and self.books.expected_cents not in (None, self.expected)


def difference_in(books: Books) -> int | None:
    if books.counted_cents is None or books.expected_cents is None:
        return None
    return books.counted_cents - books.expected_cents


def cash_up_of(game: Game) -> CashUp:
    movements = posted(Game.id == game.id)
    sold = {each.receipt: _SOLD[MoneyKind(each.kind)] for each in payments_of(game)}
    flows: Counter[str] = Counter(dict.fromkeys(_SOLD.values(), 0))
    for each in movements:
        if each.target == LedgerAccount.CASH:
            flows["Handed out"] -= each.cents
        elif each.source == LedgerAccount.CASH and each.receipt:
            flows[sold[each.receipt]] += each.cents
        elif each.source == LedgerAccount.CASH:
            flows["Fines and other dues" if each.player else "Unnamed players"] += each.cents
    owed, held = owed_in(movements).values(), balances_of(movements)
    for pot in POTS:
        if held[pot] < 0:  # a jackpot game pays out what earlier boxes took
            flows["Pots from earlier weeks"] -= held.pop(pot)
    carried = balances_of([e for e in movements if e.kind == MoneyKind.CARRIED_OVER])[
        LedgerAccount.MOVED
    ]
    if carried < 0:  # and so does a shootout's final
        flows["Pools from the qualifiers"] -= carried
        held[LedgerAccount.MOVED] -= carried
    shares = {
        "Owed to players": sum(cents for cents in owed if cents > 0),
        "Owed by players": sum(cents for cents in owed if cents < 0),
    } | {
        e.label: held[e]
        for e in LedgerAccount
        if e not in (LedgerAccount.CASH, LedgerAccount.PLAYER)
    }
    in_then_out = sorted(flows.items(), key=lambda flow: flow[1] < 0)
    return CashUp(
        books_of(game),
        {label: cents for label, cents in in_then_out if cents},
        {label: cents for label, cents in shares.items() if cents},
    )


@operation
def record_count(
    by: Actor, game: Game, *, float_cents: int, counted_cents: int, seen: int, note: str = ""
) -> int:
    """Store the count and return its difference. `seen` is the takings that the host was shown."""
    if money_rules(game) is None:  # books would charge everyone in its result
        raise Refusal(f"{game.label} has no buy-in.")
    books, takings = open_books(game), cash_up_of(game).takings
    if seen != takings:
        raise Conflict("Cash has moved since you opened this page. Check the figures, and save.")
    expected = float_cents + takings
    before = None if books.counted_cents is None else format_money(books.counted_cents)
    changes = {
        "expected": (None, format_money(expected)),
        "counted": (before, format_money(counted_cents)),
    }
    audit.record(by, "cashed up", game, changes, reason=note)
    books.float_cents, books.note = float_cents, note
    books.counted_cents, books.expected_cents = counted_cents, expected
    books.counted_at, books.counted_by = by.now, by.account
    books.version += 1
    settle(by, game)  # a jackpot game's books start with its pots
    return counted_cents - expected
