"""The rules of the league, a venue or a game, as its page and its card give them."""

from dataclasses import dataclass

from core.profile import the_league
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
    own: list[str]  # the sentences that the league's rules do not have


def read_rules(owner: Owner) -> Reading:
    rules, age = rules_of(owner), the_league().minimum_age
    figures, league = figure_topics(rules, age), house_rules()
    usual = {line for topic in figure_topics(league, age) for line in topic.lines}
    own = [
        f"{topic.title}: {' '.join(lines)}"
        for topic in figures
        if (lines := [line for line in topic.lines if line not in usual])
    ]
    if rules.levels != league.levels:
        own.append("The blinds have their own list of levels.")
    if rules != league and not own:
        own.append("Some of the league's usual rules do not apply here.")
    return Reading(rules, figures, hand_topics(rules), own)


def has_own_rules(owner: Venue | Game) -> bool:
    """A game that was reported with no copy of its rules may have been played under others."""
    if isinstance(owner, Game) and not override_of(owner):
        return has_own_rules(owner.venue) and not has_result(owner)
    return override_of(owner) is not None and rules_of(owner) != house_rules()
