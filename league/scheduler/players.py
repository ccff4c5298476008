"""Mail that players asked for."""

from collections.abc import Iterator
from datetime import datetime

from league.scheduler.job import Job


def standings_mail(now: datetime) -> Iterator[Job]:
    yield from ()


def cancellations(now: datetime) -> Iterator[Job]:
    yield from ()


KINDS = (
    standings_mail,
    cancellations,
)
