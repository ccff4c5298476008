"""Adds, edits and removes the stages that the office adds by hand, after other playoffs."""

from collections.abc import Collection, Iterator

from core import audit
from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.playoffs.models import Feed, Playoff
from league.playoffs.planning import (
    delete_playoff,
    edit_playoff,
    renumber_stages,
    unlink,
    unused_playoff_name,
)
from league.playoffs.queries import is_played, playoffs_of
from league.playoffs.seeding import all_feeders, seed_stage, unclosed_seasons
from league.seasons.models import Season
from venues.results.revisions import has_result

_FEWEST_TO_A_FINAL = 2
_A_FINALS_STACK = 10_000  # where the rules have no base stack


def possible_feeders(season: Season, stage: Playoff | None = None) -> list[Playoff]:
    """List the season's playoffs, less the stage and those after it, which would make a cycle."""
    after = set(stages_from(stage))
    return [each for each in playoffs_of(season, Playoff.feeds_out) if each not in after]


def lacks_a_final(playoff: Playoff) -> bool:
    """Whether it has several flights and no next stage, and so no single champion."""
    return not playoff.feeds_out and len(playoff.active_flights) > 1


def finalists_per_flight(playoff: Playoff) -> int:
    """Count how many must advance from each flight to fill one table."""
    table = max(flight.table_size for flight in playoff.flights)
    return max(table // len(playoff.active_flights), _FEWEST_TO_A_FINAL)


def expected_seats(stage: Playoff) -> int:
    """Count the players that its feeders will send, ignoring ties and wild cards."""
    return sum(each.advancing * max(len(each.feeder.active_flights), 1) for each in stage.feeds_in)


@operation
def add_stage(
    by: Actor,
    season: Season,
    name: str,
    feeders: Collection[Playoff],
    advancing: int,
    chips: int | None = None,
) -> Playoff:
    """Add a stage fed `advancing` players from each flight. `chips` defaults to the rules'."""
    _check_stack(season, chips)
    stage = Playoff(
        season=season, name=unused_playoff_name(season, name), named=True, stage=2, chips=chips
    )
    audit.add(by, stage, name=stage.name)
    _set_feeders(by, stage, feeders, advancing)
    return stage


@operation
def add_final(by: Actor, playoff: Playoff) -> Playoff:
    if not lacks_a_final(playoff):
        raise Refusal(f"{playoff.name} needs no final: it has one, or only one flight.")
    season, name = playoff.season, f"{playoff.name} final"
    own = playoff.rules.chips if playoff.series else None  # not those of `[playoffs]`
    chips = own or (None if season.rules.playoffs.chips else playoff.chips or _A_FINALS_STACK)
    return add_stage(by, season, name, [playoff], finalists_per_flight(playoff), chips)


@operation
def edit_stage(
    by: Actor,
    stage: Playoff,
    name: str,
    feeders: Collection[Playoff],
    advancing: int,
    chips: int | None,
) -> None:
    """Edit a stage, and seed it again if it has a field. Nobody who is invited loses a seat."""
    _check_by_hand(stage)
    if is_played(stage):
        raise Refusal(f"{stage.name} has been played, so it stays as it is.")
    _check_stack(stage.season, chips)
    edit_playoff(by, stage, name, stage.details)
    restacked = audit.change(by, "edited", stage, {"chips": chips})
    if (_set_feeders(by, stage, feeders, advancing) or restacked) and stage.seeded_at:
        seed_stage(by, stage)


@operation
def remove_stage(by: Actor, stage: Playoff) -> None:
    """Delete a stage, with its rulings and its list of prizes."""
    _check_by_hand(stage)
    if stage.invited:
        raise Refusal(f"The lineup of {stage.name} has been invited, so it stays.")
    if stage.flights:
        raise Refusal(f"Remove the dates of {stage.name} first.")
    _check_may_leave(stage)
    audit.record(by, "removed", stage, {"name": (stage.name, None)})
    following = stage.next_stages
    delete_playoff(stage)
    renumber_stages(following)


@operation
def seed_stage_early(by: Actor, stage: Playoff) -> None:
    """Seed a stage before all its feeders are played. Later results add their players."""
    if stage.stage == 1:
        raise Refusal(f"{stage.name} is seeded from the standings, so it follows its group.")
    if stage.season in unclosed_seasons(stage):
        raise Refusal(f"{stage.name} has no lineup until {stage.season.name} closes.")
    played = (has_result(flight.game) for each in all_feeders(stage) for flight in each.flights)
    if not (stage.from_standings or any(played)):
        raise Refusal(f"No playoff that feeds {stage.name} has a result yet.")
    seed_stage(by, stage)


def _check_by_hand(playoff: Playoff) -> None:
    if playoff.stage == 1:
        raise Refusal(f"{playoff.name} is seeded from the standings, so it follows its group.")
    if not playoff.by_hand:
        raise Refusal(f"{playoff.name} is one of the season's rules, so change it there.")


def _set_feeders(by: Actor, stage: Playoff, feeders: Collection[Playoff], advancing: int) -> bool:
    """Make these playoffs feed the stage, and return whether anything changed."""
    if not feeders:
        raise Refusal("Choose at least one playoff.", field="feeders")
    allowed = possible_feeders(stage.season, stage)
    if wrong := next((each for each in feeders if each not in allowed), None):
        raise Refusal(f"{wrong.name} cannot come before {stage.name}.", field="feeders")
    before = {feed.feeder: feed.advancing for feed in stage.feeds_in}
    if before == dict.fromkeys(feeders, advancing):
        return False
    changes: dict[str, tuple[object, object]] = {
        "fed_by": ([each.name for each in stage.feeders], [each.name for each in feeders]),
        "from_each_flight": (next(iter(before.values()), None), advancing),
    }
    unlink(feed for feed in stage.feeds_in if feed.feeder not in feeders)
    for feed in stage.feeds_in:
        feed.advancing = advancing
    stage.feeds_in += [Feed(feeder=e, advancing=advancing) for e in feeders if e not in before]
    stage.version += 1
    renumber_stages([stage])
    audit.record(by, "changed who goes on to", stage, changes)
    return True


def _check_stack(season: Season, chips: int | None) -> None:
    if not chips and not season.rules.playoffs.chips:
        raise Refusal("The season's rules have no base stack, so give one here.", field="chips")


def _check_may_leave(feeder: Playoff) -> None:
    if seeded := next((each for each in feeder.next_stages if each.seeded_at), None):
        raise Refusal(
            f"{feeder.name} feeds {seeded.name}, which has its lineup. Edit that stage first.",
            field="feeders",
        )


def stages_from(playoff: Playoff | None) -> Iterator[Playoff]:
    """Yield a playoff and all that it leads to."""
    if playoff:
        yield playoff
        for stage in playoff.next_stages:
            yield from stages_from(stage)
