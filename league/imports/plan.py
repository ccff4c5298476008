"""What importing results would change."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from sqlalchemy import select

from core.clock import local_date, long_date
from core.database import db
from core.profile import the_league
from league.imports.matches import PeopleMatch
from league.imports.matching import match_players
from league.imports.matching_venues import VenueMatch, match_venues
from league.imports.models import ImportedRevision
from league.imports.plans import Plan, Settled
from league.imports.problems import Findings, first_of
from league.imports.results import FileGame, Results
from league.imports.steps import Step
from league.imports.stored_games import steps_for
from league.seasons.coverage import all_seasons
from league.seasons.models import Season
from venues.results.models import Revision
from venues.results.report import Report

_CORRECTED = (
    "this result was imported before, and has been changed on the site since. "
    "To go back to it, restore that revision in the office"
)


@dataclass
class ResultsPlan(Plan):
    results: Results
    venues: VenueMatch
    people: PeopleMatch
    new: list[Step] = field(default_factory=list)
    changed: list[Step] = field(default_factory=list)
    same: list[Step] = field(default_factory=list)
    left_out: list[Step] = field(default_factory=list)
    outside: list[Step] = field(default_factory=list)  # that no season covers, by date
    open_seasons: list[Season] = field(default_factory=list)  # whose standings change
    closed_seasons: list[Season] = field(default_factory=list)  # whose standings lack something

    @cached_property
    def new_people(self) -> list[int]:
        steps, twins = self.new + self.changed, self.people.twins
        named = {each.player for step in steps for each in step.source.report.finishers}
        return sorted(filter(self.people.is_new, {twins.get(each, each) for each in named}))

    @property
    def counts(self) -> dict[str, int]:
        return {
            "games_new": len(self.new),
            "games_changed": len(self.changed),
            "players_new": len(self.new_people),
            "venues_new": len(self.venues.new),
            "spellings": len(self.people.spellings) + len(self.venues.settled),
        }

    def covers(self, season: Season, step: Step) -> bool:
        if not season.starts_on <= step.night <= season.ends_on:
            return False
        venue = self.venues.found.get(step.source.venue)
        return season.all_venues or bool(venue and venue.id in season.members)


def plan_results(results: Results, settled: Settled, now: datetime) -> ResultsPlan:
    findings, played = Findings(results.file_name), defaultdict(list)
    if any(game.date is None for game in results.games):
        raise findings.refusal("It has no dates. Add a date column, or give one night with --date.")
    for position, game in enumerate(results.games):
        for finisher in game.report.finishers:
            played[finisher.player].append(position)
    venues = match_venues(results.venues, settled, findings)
    people = match_players(results.people, played, settled, findings)
    plan = ResultsPlan(
        findings, results, venues, people, player_doubts=people.doubts, venue_doubts=venues.doubts
    )
    _check_games(plan, now)
    for step in steps_for(results.games, {name: v.id for name, v in venues.found.items()}):
        if step.why_left_out:
            plan.left_out.append(step)
        elif step.stored is None:
            plan.new.append(step)
        elif step.report(people.identity).same_as(step.stored):
            plan.same.append(step)
        elif _was_imported(step, people):
            plan.left_out.append(replace(step, why_left_out=_CORRECTED))
        else:
            plan.changed.append(step)
    why = [f"{step.source.label} is left out: {step.why_left_out}." for step in plan.left_out]
    findings.warn(*first_of(why, "games are left out"))
    _find_seasons(plan)
    return plan


def _check_games(plan: ResultsPlan, now: datetime) -> None:
    def complain(game: FileGame, message: str) -> None:
        where = plan.findings.within(game.file or plan.results.file_name, game.sheet)
        where.problem(message, game.line)

    league, identity = the_league(), plan.people.identity
    seen: dict[object, FileGame] = {}
    for game in plan.results.games:
        venue = plan.venues.found.get(game.venue)
        if game.date and game.date > local_date(now, (venue or league).timezone):
            complain(game, f"{long_date(game.date)} is in the future, so it can have no result.")
        first = seen.setdefault((venue or game.venue, game.date, game.number), game)
        if first is not game:
            complain(game, f"{game.label} and {first.label} would be the same game.")
        positions = [each.player for each in game.report.finishers]
        [(number, times)] = Counter(map(identity, positions)).most_common(1)
        if times > 1:
            names = (plan.results.people[n].name for n in positions if identity(n) == number)
            complain(game, f"{' and '.join(names)} are one player, and are both in {game.label}.")


def _was_imported(step: Step, people: PeopleMatch) -> bool:
    """Whether the game's last import said the same, so that the file has nothing new."""
    if step.game is None:
        return False
    imported = select(Revision).join(ImportedRevision, ImportedRevision.revision_id == Revision.id)
    imported = imported.where(Revision.game_id == step.game.id, ~ImportedRevision.undone)
    last = db.session.scalar(imported.order_by(Revision.id.desc()).limit(1))
    if last is None or last.void or last.id == step.revision_id:
        return False
    then, today = Report.of(last), {each.player_id: each.player.kept.id for each in last.placings}
    finishers = tuple(replace(each, player=today[each.player]) for each in then.finishers)
    then = replace(then, finishers=finishers)
    return replace(step, stored=then).report(people.identity).same_as(then)


def _find_seasons(plan: ResultsPlan) -> None:
    seasons, writes = all_seasons(), plan.new + plan.changed
    for season in seasons:
        marks = {name: season.mark_at(venue) for name, venue in plan.venues.found.items()}
        own = [
            (step, marks.get(step.source.venue, season.closed_mark))
            for step in writes
            if plan.covers(season, step)
        ]
        # An earlier import may have come after the close too, and reopening must still work.
        late = (
            step.revision_id > (marks[step.source.venue] or step.revision_id)
            for step in plan.same
            if plan.covers(season, step)
        )
        if any(mark is None for _, mark in own):
            plan.open_seasons.append(season)
        if any(mark is not None for _, mark in own) or any(late):
            plan.closed_seasons.append(season)
    steps = sorted(writes + plan.same, key=lambda step: step.night)
    plan.outside = [step for step in steps if not any(plan.covers(each, step) for each in seasons)]
