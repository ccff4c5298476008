"""What importing a file would change. Working it out changes nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from core.clock import local_date, long_date
from core.database import db
from core.profile import the_league
from league.imports.matching import match_players, match_venues
from league.imports.problems import Findings, first_of, some_of
from league.imports.results import FileGame, Results
from league.seasons.coverage import all_seasons
from league.seasons.models import Season
from scoring.facts import Bonus
from scoring.numbers import add_up, counted
from venues.calendar.models import Game
from venues.players.models import Player
from venues.results.models import Placing, Revision
from venues.results.report import Finisher, Report
from venues.venue import Venue


@dataclass(frozen=True)
class Step:
    """A game in the file, and what the league has of it."""

    source: FileGame
    night: date
    game: Game | None
    current: Revision | None


@dataclass
class Plan:
    results: Results
    venues: dict[str, Venue]  # those that the league has, by the file's name
    players: dict[int, Player]  # likewise, by position in the file's people
    warnings: list[str]
    new: list[Step] = field(default_factory=list)
    changed: list[Step] = field(default_factory=list)
    same: list[Step] = field(default_factory=list)
    left_out: list[Step] = field(default_factory=list)
    open_seasons: list[Season] = field(default_factory=list)  # whose standings change
    closed_seasons: list[Season] = field(default_factory=list)  # whose standings lack something

    @property
    def new_venues(self) -> list[str]:
        return [name for name in self.results.venues if name not in self.venues]

    @property
    def new_people(self) -> list[int]:
        steps = self.new + self.changed
        named = {each.player for step in steps for each in step.source.report.finishers}
        return sorted(named - self.players.keys())

    def covers(self, season: Season, step: Step) -> bool:
        if not season.starts_on <= step.night <= season.ends_on:
            return False
        venue = self.venues.get(step.source.venue)
        return season.all_venues or bool(venue and season.membership(venue))


def plan_import(results: Results, now: datetime) -> Plan:
    """Raises `FileRefusal` where the file cannot be squared with the league."""
    findings = Findings(results.file_name)
    if results.games[0].date is None:
        raise findings.refusal("It has no dates. Add a date column, or give one night with --date.")
    venues, players = match_venues(results, findings), match_players(results, findings)
    plan = Plan(results, venues, players, findings.warnings)
    numbers = {position: player.number for position, player in players.items()}
    for step in _steps(results, venues):
        zone = venues.get(step.source.venue, the_league()).timezone
        if step.night > local_date(now, zone):
            message = f"{long_date(step.night)} is in the future, so it can have no result."
            findings.problem(message, step.source.line)
        # The office cancelled or voided it on purpose, and an old file must not undo that.
        on_purpose = (step.game and step.game.cancelled) or (step.current and step.current.void)
        if on_purpose or (step.game and step.game.playoff):
            plan.left_out.append(step)
        elif step.current is None:
            plan.new.append(step)
        elif report_for(step, numbers).same_as(Report.of(step.current)):
            plan.same.append(step)
        else:
            plan.changed.append(step)
    findings.check()
    plan.warnings += first_of([_why_left_out(step) for step in plan.left_out], "games are left out")
    _find_seasons(plan)
    return plan


def report_for(step: Step, numbers: Mapping[int, int]) -> Report:
    """The file's result under the league's numbers, keeping the words that a host gave it."""
    stored = step.current.placings if step.current else []
    labelled = {each.player_id: each.bonuses for each in stored if each.bonus_lines}

    def numbered(finisher: Finisher) -> Finisher:
        number = numbers.get(finisher.player, 0)  # nobody has 0, so a newcomer is a change
        bonuses = finisher.bonuses
        if number in labelled and _worth(labelled[number]) == _worth(bonuses):
            bonuses = labelled[number]
        return replace(finisher, player=number, bonuses=bonuses)

    report, recap = step.source.report, step.current.recap if step.current else ""
    return Report(report.entrants, tuple(map(numbered, report.finishers)), recap)


def _worth(bonuses: tuple[Bonus, ...]) -> Decimal:
    return add_up(bonus.points for bonus in bonuses)


def _steps(results: Results, venues: Mapping[str, Venue]) -> list[Step]:
    current = (Revision.game_id == Game.id) & Revision.superseded_by.is_(None)
    query = (
        select(Game, Revision)
        .outerjoin(Revision, current)
        .where(Game.venue_id.in_([venue.id for venue in venues.values()]))
        .where(Game.date.between(results.games[0].date, results.games[-1].date))
        .options(selectinload(Revision.placings).lazyload(Placing.player))
    )
    names = {venue.id: name for name, venue in venues.items()}
    stored: dict[tuple[str, date, int], tuple[Game | None, Revision | None]] = {
        (names[game.venue_id], game.date, game.number): (game, revision)
        for game, revision in db.session.execute(query)
    }
    return [
        Step(each, each.date, *stored.get((each.venue, each.date, each.number), (None, None)))
        for each in results.games
        if each.date
    ]


def _why_left_out(step: Step) -> str:
    if step.game and step.game.playoff:
        advice = (
            "it is a playoff game, whose result is entered on the site. "
            "If the file means another game of that night, give that game's number"
        )
    elif step.game and step.game.cancelled:
        advice = "it is cancelled. If it was played, put it back in the office and import again"
    else:
        advice = "the office voided its result. To bring that back, restore it in the office"
    return f"{step.source.label} is left out: {advice}."


def _find_seasons(plan: Plan) -> None:
    seasons, writes = all_seasons(), plan.new + plan.changed
    for season in seasons:
        # An earlier import may have come after the close too, and --reopen must still work.
        mark = season.closed_mark
        late = [s for s in plan.same if s.current and mark is not None and s.current.id > mark]
        if any(plan.covers(season, step) for step in writes + late):
            (plan.closed_seasons if season.closed else plan.open_seasons).append(season)
    steps = sorted(writes + plan.same, key=lambda step: step.night)
    outside = [step for step in steps if not any(plan.covers(each, step) for each in seasons)]
    if outside:
        plan.warnings.append(
            f"No season covers {counted(len(outside), 'game')}, from {outside[0].night} to "
            f"{outside[-1].night}: {some_of([step.source.label for step in outside], 3)}. "
            "They score once one does: see `barleague season add`."
        )
