"""Links and nights, as the scheduler's mail to staff gives them."""

from datetime import date

from flask import current_app

from venues.calendar.models import Game


def path_to(endpoint: str, **values: object) -> str:
    """As `url_for`, which outside a request would want a host name."""
    return current_app.url_map.bind("").build(endpoint, values)


def night_name(night: date) -> str:
    """Tue 6 Jan"""
    return f"{night:%a} {night.day} {night:%b}"


def night_label(game: Game) -> str:
    return f"{game.venue.name}, {night_name(game.date)}"


def hour_name(game: Game) -> str:
    """7 pm, 9:30 pm"""
    return f"{game.time:%I:%M %p}".lstrip("0").replace(":00", "").lower()
