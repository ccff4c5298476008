"""One piece of scheduled work."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from core.audit import Actor

AHEAD = timedelta(days=8)  # how far a kind looks, for the office's list of what comes next


@dataclass(frozen=True)
class Job:
    key: str  # the same in every process, and for no other piece of work
    description: str
    due_at: datetime
    run: Callable[[Actor], object]


# Lists the work that is due or coming, done or not, and leaves out what has been overtaken.
Kind = Callable[[datetime], Iterable[Job]]
