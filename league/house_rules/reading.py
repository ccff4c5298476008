"""The rules of the league, a venue or a game, as its page and its card give them."""

from collections.abc import Iterator
from dataclasses import dataclass

from core.profile import the_league
from league.house_rules.money_sentences import BUY_IN
from league.house_rules.sentences import figure_topics
from league.house_rules.topics import Topic, hand_topics
from venues.calendar.games import has_result
from venues.calendar.models import Game
from venues.house_rules.rules import HouseRules
from venues.house_rules.stored import Owner, house_rules, override_of, rules_of
from venues.venue import Venue


@dataclass(frozen=True)
class Reading:
    rules: HouseRules
    figures: list[Topic]
    hand: list[Topic]
    own: list[str]  # how they differ from the league's


def read_rules(owner: Owner) -> Reading:
    rules, age = rules_of(owner), the_league().minimum_age
    figures, league = figure_topics(rules, age), house_rules()
    own = list(_differing(figures, figure_topics(league, age)))
    if rules.levels != league.levels:
        own.append("The blinds have their own list of levels.")
    if rules.conduct.wording != league.conduct.wording:
        own.append("Some rulings on the play of a hand differ.")
    return Reading(rules, figures, hand_topics(rules), own)


def has_own_rules(owner: Venue | Game) -> bool:
    """A game that was reported with no copy of its rules may have been played under others."""
    if isinstance(owner, Game) and not override_of(owner):
        return has_own_rules(owner.venue) and not has_result(owner)
    return override_of(owner) is not None and rules_of(owner) != house_rules()


def _differing(mine: list[Topic], theirs: list[Topic]) -> Iterator[str]:
    usual = {topic.title: topic.lines for topic in theirs}
    for topic in sorted(mine, key=lambda each: each.title != BUY_IN):  # a page shows the first few
        lines = usual.get(topic.title, ())
        if new := [line for line in topic.lines if line not in lines]:
            yield f"{topic.title}: {' '.join(new)}"
        elif gone := [line for line in lines if line not in topic.lines]:
            yield f"{topic.title}: “{' '.join(gone).removesuffix('.')}” does not apply."
