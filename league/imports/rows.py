"""From a grid to its rows: one for each player in each game, with every cell checked."""

import datetime
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from core.names import LONGEST_NAME, name_key, tidy
from league.imports.columns import Layout
from league.imports.dates import Dates
from league.imports.figures import Figures
from league.imports.grid import SEPARATORS, Grid, Line
from league.imports.options import Options
from league.imports.problems import BadCell, Findings, first_of, quoted
from scoring.numbers import counted
from venues.results.report import MOST_ENTRANTS

_MOST_GAMES = 10_000  # a file with no dates numbers a whole season's
_NAMES = ("player", "venue")
_FIGURES = ("points", "bonus", "buy_in", "paid")
_NOTHING = {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "null", "none", "nan", "\\n"}
_UNPLACED = {"dnf", "unplaced"}
_YES, _NO = {"yes", "y", "true", "t", "1", "x", "✓", "guest"}, {"no", "n", "false", "f", "0"}
_TOTALS = re.compile(r"((grand |sub-? ?)?totals?|sum|average)( ?\(.*\)| ?:.*)?", re.IGNORECASE)
_NOTE = re.compile(r"# |//|(notes?|source):|(generated|exported|printed|updated)\b", re.IGNORECASE)
# The two ways to keep a spreadsheet from changing a cell: '=1+1 and ="007".
_GUARDED = re.compile(r"""'([=+\-@\d].*)|="(.*)\"""")


class Row(NamedTuple):
    line: int
    player: str = ""
    player_id: str | None = None
    date: datetime.date | None = None
    venue: str | None = None
    game: int = 1
    place: int | None = None
    entrants: int | None = None
    knockouts: int = 0
    bonus: Decimal | None = None
    points: Decimal | None = None
    guest: bool = False
    buy_in: int | None = None  # in cents
    paid: int | None = None  # in cents
    rebuys: int | None = None


def read_rows(grid: Grid, layout: Layout, options: Options, findings: Findings) -> list[Row]:
    """Leaves out any row that cannot be put in a game, having noted its problem."""
    lines = list(_result_lines(grid, layout, findings))
    cells = {
        column: [_cell(line, position, column) for line in lines]
        for column, position in layout.positions.items()
    }
    readers = _readers(cells, lines, grid, layout, options, findings)
    values: list[dict[str, Any]] = [{"line": line.number} for line in lines]
    lost = set()
    for column, texts in cells.items():
        read = {text: _attempt(readers[column], text) for text in set(texts) if text}
        for row, text in zip(values, texts, strict=True):
            if isinstance(value := read.get(text), BadCell):
                findings.problem(str(value), row["line"], layout.heading(column))
                if column in ("player", "player_id", "date", "venue", "game"):
                    lost.add(row["line"])
            elif text:
                row[column] = value
    if "place" not in cells:
        lost.update(_absent(lines, cells["points"], findings))
    return [Row(**row) for row in values if row["line"] not in lost]


def _absent(lines: list[Line], points: list[str], findings: Findings) -> list[int]:
    """In a sheet of points alone, a gap is a game that the player missed."""
    absent = [line.number for line, text in zip(lines, points, strict=True) if not text]
    if absent:
        findings.warn(
            "With no place column, a row with no points means that the player was absent. "
            f"Left out: {counted(len(absent), 'row')}, starting at line {absent[0]}."
        )
    return absent


def _result_lines(grid: Grid, layout: Layout, findings: Findings) -> Iterator[Line]:
    headings, player = layout.headings, layout.positions["player"]
    lines = [line for line in grid.lines if line.number > headings.number]
    last = next((line.number for line in reversed(lines) if sum(map(bool, line.cells)) > 1), 0)
    left_out, unheaded = [], {n for n, cell in enumerate(headings.cells) if not cell}
    for line in lines:
        name = _cell(line, player, "player")
        if name == headings.cells[player] and line.cells == headings.cells:
            continue  # files joined end to end
        if not name[:1].isalnum() and not any(map(str.isalnum, "".join(line.cells))):
            continue  # a rule drawn with dashes
        if kind := _no_result(line, name, layout, at_end=line.number > last):
            left_out.append(f"Line {line.number} looks like {kind}, so it is left out.")
        elif any(line.cells[len(headings.cells) :]):
            message = "It has more cells than there are headings. Put quotation marks around "
            findings.problem(f"{message}any cell with {quoted(grid.separator)} in it.", line.number)
        elif not name:
            findings.problem("No player is named.", line.number, layout.heading("player"))
        else:
            yield line
    findings.warnings += first_of(left_out, "lines are left out")
    for position in sorted(unheaded)[:20]:
        if any(_cell(line, position, "") for line in lines):
            findings.warn(f"Column {position + 1} has no heading, so it is ignored.")


def _no_result(line: Line, name: str, layout: Layout, *, at_end: bool) -> str | None:
    first, *others = filter(None, line.cells)
    if _TOTALS.fullmatch(name or first):
        # Someone may go by Total, but then they have a finish and a night like anyone else.
        def has(*columns: str) -> bool:
            return any(_cell(line, layout.positions.get(each), each) for each in columns)

        night = layout.positions.keys() & {"date", "venue"}
        if not (name and has("place") and (not night or has(*night))):
            return "a row of totals"
    if others or any(first.count(separator) > 1 for separator in SEPARATORS[1:]):
        return None
    return "a note" if _NOTE.match(first) or (at_end and not name) else None


def _cell(line: Line, position: int | None, column: str) -> str:
    if position is None or position >= len(line.cells):
        return ""
    text = line.cells[position]
    if text.startswith(("'", "=")) and (guarded := _GUARDED.fullmatch(text)):
        text = guarded[1] or guarded[2]
    if column in _NAMES:  # Na and Nan are names
        return text
    lowered = text.lower()
    return "" if lowered in _NOTHING or (column == "place" and lowered in _UNPLACED) else text


def _readers(
    cells: dict[str, list[str]],
    lines: list[Line],
    grid: Grid,
    layout: Layout,
    options: Options,
    findings: Findings,
) -> dict[str, Callable[[str], object]]:
    written = {text for column in _FIGURES for text in cells.get(column, ())}
    figures = Figures(written, options.decimal_mark, grid.separator)
    first_lines: dict[str, int] = {}
    for text, line in zip(cells.get("date", ()), lines, strict=False):
        first_lines.setdefault(text, line.number)
    return {
        "player": _player,
        "player_id": read_name,
        "date": Dates(first_lines, options.date_order, findings, layout.heading("date")).read,
        "venue": read_name,
        "game": partial(figures.game, most=_MOST_GAMES),
        "place": partial(figures.place, most=MOST_ENTRANTS),
        "entrants": partial(figures.count, least=1, most=MOST_ENTRANTS),
        "knockouts": partial(figures.count, least=0, most=MOST_ENTRANTS),
        "rebuys": partial(figures.count, least=0, most=MOST_ENTRANTS),
        "bonus": figures.points,
        "points": figures.points,
        "buy_in": figures.cents,
        "paid": figures.cents,
        "guest": _yes_or_no,
    }


def _attempt(read: Callable[[str], object], text: str) -> object:
    try:
        return read(text)
    except BadCell as problem:
        return problem


def read_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise BadCell("It has only invisible characters.")
    if len(name) > LONGEST_NAME:
        raise BadCell(f"{quoted(name)} is over {LONGEST_NAME} characters long.")
    return name


def _player(text: str) -> str:
    name = read_name(text)
    if not any(letter.isalnum() for letter in name):
        raise BadCell(f"{quoted(name)} is not a name: it has no letters.")
    return name


def _yes_or_no(text: str) -> bool:
    if name_key(text) not in _YES | _NO:
        raise BadCell(f"{quoted(text)} is not yes or no.")
    return name_key(text) in _YES
