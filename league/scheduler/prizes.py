"""Prizes."""

from collections.abc import Iterator
from datetime import datetime

from league.scheduler.job import Job


def awards(now: datetime) -> Iterator[Job]:
    yield from ()


KINDS = (awards,)
