"""What each player paid, written into a result for the scoring formula."""

from collections import Counter
from dataclasses import replace

from core.database import operation
from league.money.accounts import Kind
from league.money.facts import price_of
from league.money.games import money_rules
from league.money.gathering import records_of
from league.money.models import State
from league.money.takings import Purchases, open_books, purchases
from venues.calendar.models import Game
from venues.house_rules.rules import HouseRules
from venues.results.report import Finisher, Report


def with_money(game: Game, report: Report) -> Report:
    """A free game's report is left as it is."""
    rules = money_rules(game)
    return _priced(game, rules, report) if rules else report


@operation
def book_result(game: Game, report: Report) -> Report:
    """As `with_money`, just before it is stored: a result with no books marks a free game."""
    rules = money_rules(game)
    if rules is None:
        return report
    open_books(game)
    return _priced(game, rules, report)


def _priced(game: Game, rules: HouseRules, report: Report) -> Report:
    records = records_of(game, rules)
    at_desk: Purchases = Counter(
        (records.now(each.player_id), Kind(each.kind))
        for each in records.payments
        if each.state == State.PAID and not each.implied
    )
    bought = at_desk | purchases((), records.floor, records.numbers)
    buy_in = price_of(rules, Kind.BUY_IN)

    def priced(finisher: Finisher) -> Finisher:
        more = {k: bought[finisher.player, k] for k in (Kind.RE_ENTRY, Kind.REBUY, Kind.ADD_ON)}
        paid = buy_in + sum(count * price_of(rules, kind) for kind, count in more.items())
        again = more[Kind.RE_ENTRY] + more[Kind.REBUY]
        return replace(finisher, buy_in_cents=buy_in, paid_cents=paid, rebuys=again)

    return replace(report, finishers=tuple(map(priced, report.finishers)))
