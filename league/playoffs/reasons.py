"""A seat's reasons, in words, for the page and the sheet."""

import calendar

from league.playoffs.models import PassedOver, Qualification, Seat
from scoring.numbers import ordinal


def board_of(standing: Qualification | PassedOver) -> str:
    if standing.venue is None:
        return "the league"
    weekday = standing.weekday
    return standing.venue.name + ("" if weekday is None else f" ({calendar.day_name[weekday]}s)")


def seat_reasons(seat: Seat) -> list[str]:
    """A line for each board: "3rd and won 2 games at The Anchor"."""
    boards: dict[str, list[str]] = {}
    for each in seat.qualifications:
        where = f"{'at' if each.venue else 'in'} {board_of(each)}"
        boards.setdefault(where, []).append(_earned(each))
    lines = [f"{' and '.join(earned)} {where}" for where, earned in boards.items()]
    return [line[0].upper() + line[1:] for line in lines]


def _earned(qualification: Qualification) -> str:
    rank, wins = ordinal(qualification.rank), qualification.wins
    return {
        "top": f"finished {rank}",
        "pass_down": f"took a seat passed down to {rank}",
        "winner": "won a game" if wins == 1 else f"won {wins} games",
        "points": "scored points",
    }[qualification.reason]
