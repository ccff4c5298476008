"""Who has clinched a seat, who is in the hunt, and who is out."""

from datetime import datetime

from league.seasons.models import Season
from league.standings.models import Board


def outlook_lines(season: Season, board: Board, now: datetime) -> dict[int, str]:
    """By player number, in a sentence or two. Empty where there is nothing to say."""
    return {}
