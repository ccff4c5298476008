"""Sorts requests into queues, so that a crowd of visitors keeps no host waiting.

Python runs one thread at a time, so a second page made at once only slows the first, and a save.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

MOST_WAITING = 220  # visitors in one process. `serve` has threads for these and for the staff.
_BACKLOG_SECONDS = 0.25
_CROWD_LASTS = 3  # seconds after the last visitor who was spared the queue
_REST = 19  # in a crowd, a twentieth of a lane's time goes on answers that could wait


@dataclass
class Crowd:
    """Shared by the visitors' lanes, since they share the processor."""

    until: float = 0


class Lane:
    """Lets a few requests in at a time, and knows when more are asking than it can serve."""

    def __init__(self, width: int, crowd: Crowd) -> None:
        self._places, self._counting = threading.Semaphore(width), threading.Lock()
        self.inside = 0  # being served, or waiting
        self._busy_since = self._rests_until = 0.0
        self._crowd = crowd

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._counting:
            if not self.inside:
                self._busy_since = monotonic()
            self.inside += 1
        try:
            with self._places:
                began = monotonic()
                yield
                self._rests_until = monotonic() + _REST * (monotonic() - began)
        finally:
            with self._counting:
                self.inside -= 1

    def is_overwhelmed(self, *, can_wait: bool = True) -> bool:
        """Whether a visitor is better served by an earlier answer than by joining the queue.

        It never is for a visitor who is alone, however quickly they ask. An answer that cannot
        wait is renewed as soon as the lane is empty.
        """
        now = monotonic()
        backlog = self.inside and now - self._busy_since > _BACKLOG_SECONDS
        resting = can_wait and now < self._rests_until
        if backlog or (now < self._crowd.until and (self.inside or resting)):
            self._crowd.until = now + _CROWD_LASTS
            return True
        return False


class Lanes:
    def __init__(self) -> None:
        self.staff = Lane(8, Crowd())  # and every request that is no GET
        crowd = Crowd()
        self.pages, self.screens, self.downloads = (Lane(1, crowd) for _ in range(3))
        self.sheets = Lane(4, crowd)  # another process makes each, and has a limit of its own

    def of(self, path: str, *, is_staff: bool) -> Lane:
        """Choose the lane of a GET."""
        if path.startswith(("/host", "/manage", "/office", "/static/", "/healthz", "/login")):
            return self.staff
        if path.endswith("/tv.json"):
            return self.screens
        if path.endswith((".csv", ".ics", ".json", ".xlsx")):
            return self.downloads
        if is_staff:
            return self.staff
        return self.sheets if path.endswith(".pdf") else self.pages

    @property
    def are_full(self) -> bool:
        visitors = self.pages, self.screens, self.downloads, self.sheets
        return sum(lane.inside for lane in visitors) >= MOST_WAITING
