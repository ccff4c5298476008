"""The kinds of work that fall due. Each kind lists what is due now, done or not."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from core.audit import Actor
from league.seasons.closing import close_season, closes_at, has_results
from league.seasons.coverage import all_seasons


@dataclass(frozen=True)
class Job:
    key: str  # the same in every process, and for no other piece of work
    description: str
    run: Callable[[Actor], None]


def _seasons_to_close(now: datetime) -> Iterator[Job]:
    for season in all_seasons():
        # An empty season may be a past one that is waiting for its results file.
        if not season.closed and closes_at(season) <= now and has_results(season):
            reopened = season.reopened_at.isoformat() if season.reopened_at else "first"
            key = f"close-season {season.id} {reopened}"
            yield Job(key, f"Close {season.name}", partial(close_season, season=season))


KINDS: tuple[Callable[[datetime], Iterator[Job]], ...] = (_seasons_to_close,)
