"""What follows an invitation."""

from collections.abc import Iterator
from datetime import datetime

from league.scheduler.job import Job


def follow_ups(now: datetime) -> Iterator[Job]:
    yield from ()


KINDS = (follow_ups,)
