"""A seat's reasons, in words, for the page and the sheet."""

import calendar

from league.playoffs.models import PassedOver, Qualification, Seat
from scoring.numbers import ordinal


def board_of(standing: Qualification | PassedOver) -> str:
    if standing.venue is None:
        return "the league"
    weekday = standing.weekday
    return standing.venue.name + ("" if weekday is None else f" ({calendar.day_name[weekday]}s)")


def standing_of(standing: Qualification | PassedOver) -> str:
    """It says "standings", or it would read as a place in a game."""
    where = f"standings at {board_of(standing)}" if standing.venue else "league standings"
    return f"{ordinal(standing.rank)} in the {where}"


def seat_reasons(seat: Seat) -> list[str]:
    """A line for each board: "3rd in the standings at The Anchor, and won 2 games"."""
    boards: dict[str, list[Qualification]] = {}
    for each in seat.qualifications:
        boards.setdefault(each.board_slug, []).append(each)
    return [_line(earned) for earned in boards.values()]


def _line(earned: list[Qualification]) -> str:
    first = earned[0]
    deeds = " and ".join(_deed(each) for each in earned if each.reason != "top")
    if any(each.reason in ("top", "pass_down") for each in earned):
        return standing_of(first) + (f", and {deeds}" if deeds else "")
    return f"{deeds.capitalize()} {'at' if first.venue else 'in'} {board_of(first)}"


def _deed(qualification: Qualification) -> str:
    wins = qualification.wins
    return {
        "pass_down": "took a seat passed down",
        "winner": "won a game" if wins == 1 else f"won {wins} games",
        "points": "scored points",
    }[qualification.reason]
