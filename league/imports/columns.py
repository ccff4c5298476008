"""Finding the line of headings, and what each column holds."""

import re
from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches

from core.names import search_key
from league.imports.dates import is_date
from league.imports.grid import HEADING_WITHIN, Grid, Line
from league.imports.problems import Findings, quoted

# A bare "id" is left out: it is as often the row's as the player's.
_OTHER_HEADINGS = {
    "date": "game date, event date, tournament date, date played, played on, night",
    "venue": "venue name, bar, bar name, pub, location, club",
    "game": "game number, game no, game num, session",
    "player": "name, player name, players name, full name, nickname, member",
    "place": "position, pos, rank, finish, finished, placing, placement, finishing position, "
    "finish position, finishing place, final position",
    "entrants": "players, entries, field, field size, head count, number of players, "
    "no of players, num players, player count, total players, runners",
    "knockouts": "knockout, ko, kos, hits, bounties, eliminations",
    "bonus": "bonuses, bonus points, bonus pts, extra points",
    "player_id": "member id, member number, member no, player number, player no",
    "points": "pts, score, points awarded, points earned",
    "guest": "guests, is guest",
    "buy_in": "entry fee",
    "paid": "total paid, amount paid, spent",
    "rebuys": "rebuy",
}
COLUMNS = tuple(_OTHER_HEADINGS)
# These tell games apart in a file that has nothing else to do it.
_ROUNDS = {"week", "round", "event", "tournament"}
_ROUND_HEADING = re.compile(r"((week|wk|w|round|rd|r|game|g|event|night) ?)?[0-9]{1,3}")
_EXAMPLE = "The first line should name the columns, such as: date,venue,player,place"


def _key(heading: str) -> str:
    """The same for "Buy-in ($)", "buyIn" and "BUY_IN"."""
    return search_key(re.sub(r"[(\[][^()\[\]]*[)\]]", "", heading[:100])).replace(" ", "")


_KNOWN = {
    _key(heading): column
    for column, others in _OTHER_HEADINGS.items()
    for heading in (column, *others.split(", "))
}


@dataclass(frozen=True)
class Layout:
    headings: Line
    positions: dict[str, int]  # by our name for the column

    def heading(self, column: str) -> str:
        return self.headings.cells[self.positions[column]] if column in self.positions else ""


def is_heading(cell: str) -> bool:
    return _key(cell) in _KNOWN


def find_layout(grid: Grid, findings: Findings) -> Layout:
    """Lines above the headings are titles."""
    top = grid.lines[:HEADING_WITHIN]
    if not top:
        raise findings.refusal(f"It is empty. {_EXAMPLE}")
    headings = max(top, key=lambda line: len({_KNOWN.get(_key(c)) for c in line.cells} - {None}))
    positions = _positions(headings, findings)
    whole = "player" in positions and positions.keys() & {"place", "points"}
    if not positions.keys() & {"date", "game"} and any(map(_is_wide, [headings] if whole else top)):
        raise findings.refusal(
            "It has a column for each game, which cannot be read. Give a row for each player "
            "in each game, under headings such as: date,venue,player,place"
        )
    if not positions:
        raise findings.refusal(f"It has no headings. {_EXAMPLE}")
    ignored = [
        (cell, _nearest(cell, positions))
        for position, cell in enumerate(headings.cells)
        if cell and position not in positions.values()
    ]
    if not whole:
        missing = "“place” or “points”" if "player" in positions else "“player”"
        found = ", ".join(quoted(cell) for cell in headings.cells[:20] if cell)
        message = f"No column is headed {missing}. The headings are {found}."
        raise findings.refusal(message, headings.number)
    for cell, advice in ignored[:20]:
        findings.warn(f"The column {quoted(cell)} is ignored. {advice}")
    for line in top[: top.index(headings)]:
        if sum(map(bool, line.cells)) >= max(len(positions), 3):
            findings.warn(f"Line {line.number} is above the headings, so it is left out.")
    return Layout(headings, positions)


def _positions(headings: Line, findings: Findings) -> dict[str, int]:
    keys = [_key(cell) for cell in headings.cells]
    claims = defaultdict(list)
    for position, key in enumerate(keys):
        if key in _KNOWN:
            claims[_KNOWN[key]].append(position)
    if not claims.keys() & {"date", "game"} and (rounds := _ROUNDS.intersection(keys)):
        claims["game"] = [keys.index(key) for key in sorted(rounds)]
    positions = {}
    for column, claimed in claims.items():
        first, *rivals = [each for each in claimed if keys[each] == _key(column)] or claimed
        positions[column] = first
        if rivals:
            both = " and ".join(quoted(headings.cells[each]) for each in (first, rivals[0]))
            message = f"Two columns, {both}, could be “{column}”. Rename or remove one."
            findings.problem(message, headings.number)
    return positions


def _nearest(heading: str, positions: dict[str, int]) -> str:
    if (column := _KNOWN.get(_key(heading))) in positions:
        return f"The file has a “{column}” column already."
    free = [key for key, column in _KNOWN.items() if column not in positions]
    if close := get_close_matches(_key(heading), free, n=1, cutoff=0.75):
        return f"Did you mean “{_KNOWN[close[0]]}”?"
    [nearest] = get_close_matches(_key(heading), COLUMNS, n=1, cutoff=0)
    return f"The nearest known name is “{nearest}”."


def _is_wide(line: Line) -> bool:
    rounds = list(filter(_names_a_game, line.cells))
    # Bare numbers may be a row of results, unless they stand among headings.
    labelled = [cell for cell in rounds if not cell.isdecimal()]
    return len(rounds if any(map(is_heading, line.cells)) else labelled) > 1


def _names_a_game(cell: str) -> bool:
    """As "Week 2" does, or a date with or without its year."""
    numbered = _ROUND_HEADING.fullmatch(search_key(cell[:40]))
    return bool(numbered) or is_date(cell) or is_date(f"{cell} 2024")
