"""What importing results would change."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import cached_property

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from core.audit import Actor
from core.clock import local_date, long_date
from core.database import db
from core.profile import the_league
from league.imports.ledger import note_records
from league.imports.matches import PeopleMatch, store_people
from league.imports.matching import match_players
from league.imports.matching_venues import VenueMatch, match_venues, store_venues
from league.imports.models import ImportedRevision, ImportRun
from league.imports.plans import Plan, Settled
from league.imports.problems import Findings, first_of
from league.imports.results import FileGame, Results
from league.imports.saving import Step, save_games, score_games
from league.seasons.closing import reopen_season
from league.seasons.coverage import all_seasons
from league.seasons.models import Season
from venues.calendar.models import Game
from venues.players.models import Player
from venues.results.models import Placing, Revision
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
        return season.all_venues or bool(venue and season.membership(venue))

    def carry_out(self, by: Actor, run: ImportRun) -> None:
        venues = store_venues(by, run, self.venues, {})
        numbers, players = store_people(by, run, self.people, self.new_people)
        note_records(run, players)
        games = save_games(by, run, self.new + self.changed, venues, numbers)
        reopened = self.closed_seasons if run.reopens else []
        score_games(games, [season for season in self.open_seasons if season not in reopened])
        for season in reopened:
            reopen_season(by, season, f"Imported from {run.name}")


def plan_results(results: Results, settled: Settled, now: datetime) -> ResultsPlan:
    findings, played = Findings(results.file_name), defaultdict(set)
    if any(game.date is None for game in results.games):
        raise findings.refusal("It has no dates. Add a date column, or give one night with --date.")
    for position, game in enumerate(results.games):
        for finisher in game.report.finishers:
            played[finisher.player].add(position)
    venues = match_venues(results.venues, settled, findings)
    people = match_players(results.people, played, settled, findings)
    plan = ResultsPlan(
        findings, results, venues, people, player_doubts=people.doubts, venue_doubts=venues.doubts
    )
    _check_games(plan, now)
    for step in _steps(plan):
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


def _steps(plan: ResultsPlan) -> list[Step]:
    venues, games = plan.venues.found, plan.results.games
    nights = [game.date for game in games if game.date]
    query = (
        select(Game, Revision, ImportedRevision.undone)
        .outerjoin(Revision, (Revision.game_id == Game.id) & Revision.superseded_by.is_(None))
        .outerjoin(ImportedRevision, ImportedRevision.revision_id == Revision.id)
        .where(Game.venue_id.in_([venue.id for venue in venues.values()]))
        .where(Game.date.between(min(nights), max(nights)))
        .options(selectinload(Revision.placings).lazyload(Placing.player))
    )
    stored = {(row[0].venue, row[0].date, row[0].number): row for row in db.session.execute(query)}
    erased = set(db.session.scalars(select(Player.id).where(Player.anonymised_at.is_not(None))))

    def step(source: FileGame, night: date) -> Step:
        venue = venues.get(source.venue)
        row = stored.get((venue, night, source.number)) if venue else None
        if row is None:
            return Step(source, night)
        game, current, undone = row
        report = Report.of(current) if current and not current.void else None
        voided = bool(current and current.void and not undone)
        anonymous = bool(report and any(each.player in erased for each in report.finishers))
        why = _why_left_out(game, voided=voided, anonymous=anonymous)
        return Step(source, night, game.id, current.id if current else 0, report, why)

    return [step(source, source.date) for source in games if source.date]


def _was_imported(step: Step, people: PeopleMatch) -> bool:
    """Whether the game's last import said the same, so that the file has nothing new."""
    imported = select(Revision).join(ImportedRevision, ImportedRevision.revision_id == Revision.id)
    imported = imported.where(Revision.game_id == step.game_id, ~ImportedRevision.undone)
    last = db.session.scalar(imported.order_by(Revision.id.desc()).limit(1))
    if last is None or last.void or last.id == step.revision_id:
        return False
    then, today = Report.of(last), {each.player_id: each.player.kept.id for each in last.placings}
    finishers = tuple(replace(each, player=today[each.player]) for each in then.finishers)
    then = replace(then, finishers=finishers)
    return replace(step, stored=then).report(people.identity).same_as(then)


def _why_left_out(game: Game, *, voided: bool, anonymous: bool) -> str:
    """The office did each of these on purpose, and an old file must not undo that."""
    if game.playoff:
        return (
            "it is a playoff game, whose result is entered on the site. "
            "If the file means another game of that night, give that game's number"
        )
    if game.cancelled:
        return "it is cancelled. If it was played, put it back in the office and import again"
    if voided:
        return "the office voided its result. To bring that back, restore it in the office"
    return "one of its players was anonymised. Correct it on the site instead" if anonymous else ""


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
