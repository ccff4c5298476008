"""Adds and removes a season, and changes its dates, its venues or its rules."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from sqlalchemy import delete

from core import audit
from core.audit import Actor
from core.clock import check_days
from core.database import db, is_writing, operation
from core.names import called, checked_name, slugify
from core.profile import the_league
from core.refusal import Refusal
from league.games.calendar.recurring import fill_calendars
from league.ledger.pots import jackpot_seasons, jackpot_venue, last_day_of
from league.office.seasons.closing import PastSeason
from league.office.seasons.copying import copy_groups, copy_playoffs
from league.office.seasons.dry_run import run_and_roll_back
from league.office.seasons.jackpot_calendar import nights_after, place_jackpot_game, scoring_weeks
from league.office.seasons.regions import group_by_region
from league.office.seasons.replanning import replanning
from league.playoffs.planning import delete_playoff, plan_playoffs
from league.playoffs.queries import playoffs_of
from league.seasons.coverage import all_seasons
from league.seasons.models import Adjustment, Membership, Season
from league.standings.models import ScoringFailure
from league.standings.rescoring import delete_boards, rescore, rescore_soon
from league.standings.rule_trials import try_season_rules
from league.standings.scoring_terms import ScoringTerms
from scoring.rules import Rules
from scoring.rules_file import dump_rules
from scoring.rules_trial import Trial
from venues.venue import Venue

_LONGEST = timedelta(days=366 * 25)


@operation
def add_season(
    by: Actor,
    *,
    name: str,
    starts_on: date,
    ends_on: date,
    rules: Rules,
    venues: Collection[Venue] | None = None,
    grand_prize_on: date | None = None,
    side: bool = False,
    jackpot: bool = False,
    copy_of: Season | None = None,
) -> Season:
    """Add a season, score the games already played in it, and plan its playoffs and calendar.

    With no `venues`, it covers them all. `copy_of` gives it another's groups, stages and prizes.
    A venue that has a region starts in that region's group.
    """
    _check_dates(starts_on, ends_on)
    if copy_of and copy_of.jackpot:
        jackpot = len(venues or ()) == 1 and all(map(scoring_weeks, venues or ()))
    season = Season(
        slug=slugify(name, taken={other.slug for other in all_seasons()}),
        name=_unused_name(name),
        starts_on=starts_on,
        ends_on=ends_on,
        grand_prize_on=grand_prize_on,
        side=side,
        jackpot=jackpot,
        rules_toml=dump_rules(rules),
    )
    _set_venues(season, venues)
    audit.add(by, season, starts_on=starts_on, ends_on=ends_on)
    check_rules(try_season_rules(season, rules))
    if copy_of:
        copy_groups(copy_of, season)
    group_by_region(season)
    rescore_soon(season)
    plan_playoffs(season)
    if copy_of:
        copy_playoffs(by, copy_of, season)
    if jackpot:
        place_jackpot_game(by, season)
    fill_calendars()
    return season


@operation
def add_preset_season(by: Actor, *, rules: Rules, **details: Any) -> Season:
    """Add a season on rules that the office has yet to check. One that is over closes by hand."""
    season = add_season(by, rules=rules, **details)
    if season.ends_on < the_league().today(by.now):
        db.session.add(PastSeason(season_id=season.id))
    return season


def edit_season(
    by: Actor,
    season: Season,
    *,
    name: str,
    starts_on: date,
    ends_on: date,
    venues: Collection[Venue] | None,
    grand_prize_on: date | None,
    side: bool = False,
    discard: bool = False,
) -> None:
    """Edit a season. It rescores in short transactions, and the last makes the change."""
    check_edit(season, name, starts_on, ends_on, venues)

    def reshape() -> None:
        before = _covered_names(season)
        dates = {"starts_on": starts_on, "ends_on": ends_on, "grand_prize_on": grand_prize_on}
        with replanning(by, season, discard=discard):
            _set_venues(season, venues)
            if before != _covered_names(season):
                season.version += 1
                audit.record(by, "edited", season, {"venues": (before, _covered_names(season))})
            named = {"name": _unused_name(name, season), "side": side}
            audit.change(by, "edited", season, {**named, **dates})
        if season.jackpot:
            place_jackpot_game(by, season)
            _postpone_next_season(by, season)

    def publish() -> None:
        reshape()
        fill_calendars()

    _check_by_dry_run(reshape)
    rescore(season, ScoringTerms.of(season).over(starts_on, ends_on, venues), publish)


def change_rules(
    by: Actor, season: Season, rules: Rules, *, reason: str = "", discard: bool = False
) -> None:
    """Change a season's rules. It rescores in short transactions, and the last makes the change."""
    season.check_open()
    check_rules(try_season_rules(season, rules))

    def publish() -> None:
        values = {"rules_toml": dump_rules(rules)}
        with replanning(by, season, discard=discard):
            audit.change(by, "changed the rules of", season, values, reason=reason)

    _check_by_dry_run(publish)
    rescore(season, replace(ScoringTerms.of(season), rules=rules), publish)


@operation
def remove_season(by: Actor, season: Season) -> None:
    """Delete a season added by mistake. No result goes with it, as games belong to no season."""
    if season.closed or season.partly_closed or season.reopened_at:
        raise Refusal(f"{season.name} has had final standings, so it stays.")
    for playoff in playoffs_of(season):
        if playoff.flights or playoff.rulings:
            raise Refusal(f"Remove the dates and rulings of {playoff.name} first.")
        delete_playoff(playoff)
    gone = {"name": (season.name, None), "rules_toml": (season.rules_toml, None)}
    audit.record(by, "removed", season, gone)
    delete_boards(season, up_to=season.last_generation)
    db.session.execute(delete(Adjustment).filter_by(season_id=season.id))
    db.session.execute(delete(ScoringFailure).filter_by(season_id=season.id))
    db.session.delete(season)
    fill_calendars()


def check_rules(trial: Trial) -> None:
    """Refuse rules that failed on some ordinary game."""
    if problems := trial.problems:
        raise Refusal(" ".join(problem.message for problem in problems), field="formula")


def check_edit(
    season: Season, name: str, starts_on: date, ends_on: date, venues: Collection[Venue] | None
) -> None:
    season.check_open()
    _check_dates(starts_on, ends_on)
    _unused_name(name, season)
    _check_venues(venues)
    if season.jackpot and list(venues or ()) != [jackpot_venue(season)]:
        message = (
            f"It pays out the pots of {jackpot_venue(season).name}, so it is played only there."
        )
        raise Refusal(message, field="venues")


def _postpone_next_season(by: Actor, season: Season) -> None:
    """Start the next jackpot season after this one's last game, so that no week counts twice."""
    venue = jackpot_venue(season)
    following = next((e for e in jackpot_seasons(venue) if e.starts_on > season.starts_on), None)
    if following is None or following.starts_on > last_day_of(season):
        return
    if nights := nights_after(season):
        edit_season(
            by,
            following,
            name=following.name,
            starts_on=nights[0],
            ends_on=max(nights[-2], following.ends_on),
            venues=[venue],
            grand_prize_on=following.grand_prize_on,
            side=following.side,
        )


def _check_by_dry_run(change: Callable[[], None]) -> None:
    """Try the change and roll it back, so that a refusal comes before the rescoring writes."""
    if not is_writing():  # inside an operation, a refusal undoes all of it anyway
        run_and_roll_back(change, lambda: None)


def _check_venues(venues: Collection[Venue] | None) -> None:
    if venues is not None and not venues:
        raise Refusal("Choose at least one venue.", field="venues")


def _set_venues(season: Season, venues: Collection[Venue] | None) -> None:
    _check_venues(venues)
    season.all_venues = venues is None
    if venues is None:
        return
    kept = {each.venue: each for each in season.memberships}
    season.memberships = [kept.get(venue) or Membership(venue=venue) for venue in set(venues)]


def _covered_names(season: Season) -> list[str] | str:
    return "all" if season.all_venues else sorted(each.venue.name for each in season.memberships)


def _check_dates(starts_on: date, ends_on: date) -> None:
    check_days(starts_on, ends_on)
    if ends_on - starts_on > _LONGEST:
        raise Refusal("That season is over 25 years long. Check the years.", field="ends_on")


def _unused_name(name: str, owner: Season | None = None) -> str:
    name = checked_name(name)
    if (holders := called(name, all_seasons())) and owner not in holders:
        raise Refusal(f"There is already a season called {name}.", field="name")
    return name
