"""The name and dates to offer for the next season."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from league.seasons.models import Season

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Offer:
    name: str
    starts_on: date
    ends_on: date
    grand_prize_on: date | None = None


def first_season(today: date) -> Offer:
    return Offer("Season 1", today, today + timedelta(weeks=13) - _DAY)


def season_after(season: Season) -> Offer:
    """From the next day, for as many whole months, or else as many days."""
    was, start = season.starts_on, season.ends_on + _DAY
    if was.day == start.day == 1:
        year, month = divmod(2 * _months(start) - _months(was), 12)
        end = date(year, month + 1, 1) - _DAY
    else:
        end = season.ends_on + (start - was)
    prize = season.grand_prize_on and season.grand_prize_on + (end - season.ends_on)
    return Offer(_next_name(season.name, yearly=(start - was).days >= 364), start, end, prize)


def _months(day: date) -> int:
    return day.year * 12 + day.month - 1


def _next_name(name: str, *, yearly: bool) -> str:
    """Season 3 follows Season 2. What follows Spring 2026 is for the office to say."""
    numbered = re.fullmatch(r"([^0-9]*)([0-9]{1,4})", name)
    if not numbered or (len(numbered[2]) == 4 and not yearly):
        return ""
    return f"{numbered[1]}{int(numbered[2]) + 1}"
