"""What the office is shown before an import."""

from collections.abc import Sequence
from datetime import date, timedelta

from core.names import name_key
from league.hosting.changes import changes
from league.imports.plan import ResultsPlan
from league.imports.saving import Step
from league.reporting import names_in
from league.seasons.coverage import all_seasons
from league.seasons.successor import Offer
from scoring.rules import PlayoffRules, Rules
from scoring.rules_file import preset

_STILL_PLAYING = timedelta(weeks=8)  # since the last game
_QUARTER = timedelta(weeks=13, days=-1)


def changes_in(plan: ResultsPlan, steps: Sequence[Step]) -> list[tuple[Step, list[str]]]:
    """How each of these games would differ from the result that it has."""
    people = plan.people
    names = {people.identity(n): person.name for n, person in enumerate(people.people)}
    names |= names_in(*(step.stored for step in steps if step.stored))
    described = []
    for step in steps:
        if step.stored:
            after = step.report(people.identity)
            own = {
                each.player: names[each.player] for each in step.stored.finishers + after.finishers
            }
            described.append((step, changes(step.stored, after, own)))
    return described


def rules_for(name: str, ends_on: date, today: date) -> Rules:
    """A preset's. A season that is history must not be given a playoff to hold."""
    rules = preset(name)
    if today - ends_on > _STILL_PLAYING:
        return rules.model_copy(update={"playoffs": PlayoffRules()})
    return rules


def season_for(plan: ResultsPlan, today: date) -> Offer:
    """A season for games that have none. One that ended today would close at once."""
    seasons, first, last = all_seasons(), plan.outside[0].night, plan.outside[-1].night
    last = max(last, plan.results.planned_until or last)
    if today - last <= _STILL_PLAYING:
        last = max(last, first + _QUARTER, today + timedelta(weeks=4))
    later = [each.starts_on - timedelta(days=1) for each in seasons if each.starts_on > first]
    last = min([last, *later])
    years = str(first.year) if first.year == last.year else f"{first.year} to {last.year}"
    taken = {name_key(each.name) for each in seasons}
    return Offer(f"From {first}" if name_key(years) in taken else years, first, last)
