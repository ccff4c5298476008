"""The one clock. Call it as `clock.now()`, so that tests can replace it."""

from datetime import UTC, date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.refusal import Refusal

# Far enough from the calendar's ends that adding a year or a time zone never overflows.
EARLIEST_DAY = date(1970, 1, 1)
LATEST_DAY = date(2199, 12, 31)


def now() -> datetime:
    return datetime.now(UTC)


def local_date(instant: datetime, timezone: str) -> date:
    return instant.astimezone(ZoneInfo(timezone)).date()


def local_time(day: date, at: time, timezone: str) -> datetime:
    """In UTC, because arithmetic on a local time goes wrong where the clocks change."""
    return datetime.combine(day, at, ZoneInfo(timezone)).astimezone(UTC)


@cache
def timezones() -> tuple[str, ...]:
    """The zones that are named after places, and UTC."""
    places = (name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    return (*sorted(places), "UTC")


def check_timezone(timezone: str) -> None:
    if timezone not in timezones():
        raise Refusal(f"“{timezone}” is not a time zone that we know.", field="timezone")


def check_days(starts_on: date | None, ends_on: date | None) -> None:
    for field, day in (("starts_on", starts_on), ("ends_on", ends_on)):
        if day and not EARLIEST_DAY <= day <= LATEST_DAY:
            raise Refusal(f"Check the year in {day.isoformat()}.", field=field)
    if starts_on and ends_on and ends_on < starts_on:
        raise Refusal(
            f"The last day, {long_date(ends_on)}, is before the first, {long_date(starts_on)}.",
            field="ends_on",
        )


def long_date(day: date) -> str:
    """A spelling that reads the same in every country: 6 Jan 2026."""
    return f"{day.day} {day:%b %Y}"


def spoken_hour(at: time) -> str:
    """7 pm, 9:30 pm"""
    minutes = f":{at.minute:02}" if at.minute else ""
    return f"{at.hour % 12 or 12}{minutes} {'am' if at.hour < 12 else 'pm'}"
