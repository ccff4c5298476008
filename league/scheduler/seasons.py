"""The end of a season."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from league.scheduler.job import AHEAD, Job
from league.seasons.closing import close_group, close_season, closes_at, has_results
from league.seasons.coverage import all_seasons
from league.seasons.holds import closes_by_group, holds_on, open_groups


def closings(now: datetime) -> Iterator[Job]:
    for season in all_seasons():
        # An empty season may be a past one that is waiting for its results file.
        if season.closed or (due := closes_at(season)) > now + AHEAD or not has_results(season):
            continue
        key = f"{season.id} {season.reopened_at.isoformat() if season.reopened_at else 'first'}"
        held = holds_on(season) if due <= now else {}
        if not held:
            close = partial(close_season, season=season)
            yield Job(f"close-season {key}", f"Close {season.name}", due, close)
        elif closes_by_group(season):
            for group in open_groups(season):
                if group not in held:
                    yield Job(
                        f"close-group {key} {group.id if group else 'others'}",
                        f"Close {season.name} for {group.name if group else 'the other venues'}",
                        due,
                        partial(close_group, season=season, group=group),
                    )
