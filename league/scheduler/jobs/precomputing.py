"""Works out ahead of time what would make a large league's pages slow."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import partial

from sqlalchemy import func, select

from core.database import db, transaction
from core.profile import the_league
from league.games.hosting.missing_contacts import work_out_prompts
from league.office.players.duplicates import similar_strangers
from league.office.reports.anomalies import sightings, usual_period
from league.office.reports.attendance import USUAL_WEEKS, league_attendance
from league.office.week.head_counts import league_head_counts
from league.office.week.last_week import league_night, week_before
from league.office.week.players import league_first_timers, league_lapses
from league.scheduler.job import Job
from league.seasons.coverage import all_seasons
from league.services.precomputed import (
    REFRESHED_EVERY,
    Precomputed,
    precomputed,
    store_precomputed,
)
from league.standings.movement import earlier_ranks, earlier_ranks_version
from venues.players.models import Player
from venues.venue import Venue

MOST_VENUES_READ_LIVE = 100
_OFFICE = "office figures"


def rank_movement(now: datetime) -> Iterator[Job]:
    for season in (each for each in all_seasons() if not each.closed):
        name, version = f"earlier ranks of season {season.id}", earlier_ranks_version(season)
        if version and (not (last := precomputed(name)) or last.made_from != version):
            title = f"Work out last week's ranks in {season.name}"
            yield _job(title, name, version, last, now, partial(earlier_ranks, season))


def office_figures(now: datetime) -> Iterator[Job]:
    if db.session.scalars(select(func.count(Venue.id))).one() <= MOST_VENUES_READ_LIVE:
        return
    days = the_league().today(now), league_night(now)
    version, last = str(the_league().change_count), precomputed(_OFFICE)
    is_today = last and days == (the_league().today(last.made_at), league_night(last.made_at))
    if not (
        last and is_today and (last.made_from == version or now < last.made_at + REFRESHED_EVERY)
    ):
        title = "Work out the office's reports"
        yield _job(title, _OFFICE, version, last, now, partial(_office_figures, now))


def _office_figures(now: datetime) -> dict[str, bytes]:
    today, night, week = the_league().today(now), league_night(now), week_before(now)
    return {
        **league_head_counts.work_out(week),
        **league_first_timers.work_out(week, night),
        **league_lapses.work_out(night),
        **league_attendance.work_out(today, USUAL_WEEKS),
        **sightings.work_out(usual_period(today)),
        **similar_strangers.work_out(),
        **work_out_prompts(today),
    }


def _job(
    title: str,
    name: str,
    version: str,
    last: Precomputed | None,
    now: datetime,
    work: Callable[[], Mapping[str, bytes]],
) -> Job:
    """Make a job that stores answers, and under `name` a note of what they were made from."""

    def prepare() -> None:
        erased = _count_erased()
        answers = {**work(), name: b""}
        with transaction():
            if _count_erased() == erased:  # or an answer may have the name of someone anonymised
                store_precomputed(now, version, answers)

    after = last.made_at if last else now.replace(second=0, microsecond=0)
    return Job(f"precompute {name} {version} after {after}", title, now, prepare=prepare)


def _count_erased() -> int:
    return db.session.scalars(select(func.count(Player.anonymised_at))).one()
