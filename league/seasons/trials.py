"""Trying rules for a season, at the buy-in of the games that they would score."""

from league.seasons.models import Season
from league.standings.facts import count_payments
from league.standings.terms import Terms
from scoring.points import Scorer
from scoring.prices import NO_PRICE, Price, usual_price
from scoring.rules import Rules
from scoring.trial import Trial, try_rules

_IF_FREE = "No game in this season has one. If yours do, import results with buy-ins first."


def price_in(season: Season, rules: Rules) -> Price:
    """Nothing, unless these rules read money and the season's results record some."""
    if not Scorer(rules.points).uses_money:
        return NO_PRICE
    return usual_price(count_payments(Terms.of(season)))


def try_in(season: Season, rules: Rules) -> Trial:
    return try_rules(rules, price_in(season, rules), if_free=_IF_FREE)
