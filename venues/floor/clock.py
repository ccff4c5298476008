"""The clock, as instants: it needs nothing to tick, and survives a restart."""

from dataclasses import dataclass
from datetime import datetime

from venues.floor.structure import Period, Structure


@dataclass(frozen=True)
class Clock:
    period: Period
    seconds: float  # left of the period
    since: datetime | None = None  # when that was so. None while it is stopped.

    @property
    def running(self) -> bool:
        return self.since is not None

    @property
    def levels_finished(self) -> int:
        return self.period.level - (not self.period.on_break)

    def at(self, now: datetime, structure: Structure) -> "Clock":
        if self.since is None or now <= self.since:
            return self
        period, seconds = self.period, self.seconds - (now - self.since).total_seconds()
        while seconds <= 0:
            before, period = period, structure.after(period)
            length = structure.seconds(period)
            seconds = (seconds % length or length) if period == before else seconds + length
        return Clock(period, seconds, now)

    def stopped(self) -> "Clock":
        return Clock(self.period, self.seconds)
