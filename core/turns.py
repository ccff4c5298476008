"""Long work writes in short turns, and lets the hosts in between."""

import time

from core.database import is_writing

# SQLite has no queue. A writer that has waited a while looks for a gap only ten times a second.
_PAUSE_SECONDS = 0.11


def give_way() -> None:
    """Call it between two transactions."""
    if not is_writing():
        time.sleep(_PAUSE_SECONDS)
