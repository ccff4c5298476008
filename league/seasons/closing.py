"""Closing a season, which freezes its standings and seeds its playoffs, and reopening it."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import update

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.profile import the_league
from core.refusal import Refusal
from league.playoffs.seeding import seed_playoffs
from league.seasons.coverage import venues_in
from league.seasons.models import Season
from league.standings.boards import boards_of
from league.standings.facts import count_games, staff_numbers
from league.standings.models import Total
from league.standings.reading import read_standings
from league.standings.rescoring import rescore
from league.standings.terms import Terms
from venues.results.revisions import latest_mark
from venues.venue import NIGHT_ENDS, Venue

REOPENED_FOR = timedelta(days=3)


def closes_at(season: Season) -> datetime:
    return closing_time(season.ends_on, venues_in(season), season.reopened_at)


def closing_time(ends_on: date, venues: Iterable[Venue], reopened_at: datetime | None) -> datetime:
    """When the last night has ended at every venue, and hosts have had time to report."""
    league = the_league()
    zones = {venue.timezone for venue in venues} or {league.timezone}
    morning = ends_on + timedelta(days=1)
    ends = max(datetime.combine(morning, NIGHT_ENDS, ZoneInfo(zone)) for zone in zones)
    due = ends.astimezone(UTC) + timedelta(hours=league.closing_hours)
    return max(due, reopened_at + REOPENED_FOR) if reopened_at else due


def has_results(season: Season) -> bool:
    return count_games(Terms.of(season)) > 0


@operation
def close_season(by: Actor, season: Season) -> None:
    if season.closed:
        raise Refusal(f"{season.name} is already closed.")
    if not has_results(season):
        raise Refusal(f"{season.name} has no results, so there is nothing to close.")
    for board in boards_of(season):
        ranks = [
            {"id": row.total_id, "final_rank": row.rank} for row in read_standings(season, board)
        ]
        db.session.execute(update(Total), ranks)
        board.version += 1
    seed_playoffs(by, season)
    season.closed_mark = latest_mark()
    season.closed_staff = sorted(staff_numbers())
    season.scoring_version += 1
    audit.change(by, "closed", season, {"closed_at": by.now})


def reopen_season(by: Actor, season: Season, reason: str) -> None:
    """Take in what has changed since the close. The field stays until the season closes again."""
    if not season.closed:
        raise Refusal(f"{season.name} is not closed.")
    if not reason.strip():
        raise Refusal("Give a reason. It goes in the audit log.", field="reason")

    def publish() -> None:
        season.closed_mark = season.closed_staff = None
        season.reopened_at = by.now
        audit.change(by, "reopened", season, {"closed_at": None}, reason=reason)

    rescore(season, Terms.of(season).thawed(), publish)
