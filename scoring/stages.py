"""Who goes on from one stage of the playoffs to the next."""

from collections.abc import Collection, Mapping

from scoring.passing_down import first_in_line


def going_on(places: Mapping[int, int], seats: int, barred: Collection[int] = ()) -> list[int]:
    """The best finishers of one flight, by place. All who are tied for the last seat go."""
    line = sorted(places.keys() - barred, key=lambda player: (places[player], player))
    return list(first_in_line(line, seats, places.__getitem__))
