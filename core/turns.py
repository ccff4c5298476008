"""Long work writes in short turns, and lets the hosts in between."""

import time

from core.database import is_writing

_PAUSE_SECONDS = 0.05  # SQLite has no queue: a waiting writer needs a gap to find


def give_way() -> None:
    """Call it between two transactions."""
    if not is_writing():
        time.sleep(_PAUSE_SECONDS)
