"""The rows of a wide sheet, which has a line for each player and a column for each game."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from core.names import name_key
from league.imports.meanings import ROUND, meaning_of
from league.imports.options import Options
from league.imports.problems import Findings, first_of, quoted
from league.imports.reading.cells import (
    BAD,
    PERSON,
    Reader,
    name_on,
    named_lines,
    read_column,
    read_columns,
    text_of,
    texts_of,
)
from league.imports.reading.figures import Figures
from league.imports.reading.grid import Line
from league.imports.reading.long import readers
from league.imports.reading.nights import game_nights
from league.imports.reading.rows import Row, Source, Stated, rows_of
from league.imports.reading.table import Column, Table
from league.imports.reading.wide_cells import is_zero, what_cells_hold
from venues.results.report import MOST_ENTRANTS

_ABSENT = {"dnp", "dns", "absent", "abs", "no show"}
_UNPLACED = {"dnf", "unplaced", "played", "✓"}
_OF_THE_GAME = re.compile(
    r"((prize|side|total) )*(pot|pool|prizes?|money)|buy-? ?ins?|count|attendance|winner|host|avg"
)


def wide_rows(
    table: Table, standings: Table | None, options: Options, findings: Findings
) -> tuple[list[Row], list[Stated]]:
    """With the totals that the sheet states, beside its games or in its table of standings."""
    counts, lines = _players_lines(table, findings)
    scored = [column for own in table.games.values() for column in own.values()]
    written = {text_of(line.cell(each.position)) for line in lines for each in scored}
    written |= set(texts_of(table, lines, "total"))
    figures = Figures(written, options.decimal_mark, table.grid.separator)
    read = readers(figures)
    own = {meaning: read[meaning] for meaning in (*PERSON, "venue", "guest")}
    source = Source(findings, table.headings)
    players = {
        row.line: row for row in rows_of(source, lines, read_columns(table, lines, own, findings))
    }
    lines = [line for line in lines if line.number in players]

    holds = options.cells or what_cells_hold(table, lines, figures, findings)
    played = {}
    for game, columns in table.games.items() if holds else ():
        fields = _fields(columns, holds, chosen=options.cells is not None)
        if results := list(_results(fields, lines, read, findings)):
            played[game] = results
    rows = []
    for game, (night, number) in game_nights(table, list(played), options, findings).items():
        entrants = _head_count(counts, table.games[game], figures, findings)
        shared = {"date": night, "game": number, "entrants": entrants, "column": game.text}
        rows += [players[line]._replace(**shared, **values) for line, values in played[game]]
    return rows, _stated(table, standings, lines, rows, figures, findings)


def _players_lines(table: Table, findings: Findings) -> tuple[Line | None, list[Line]]:
    """The line of head counts, if there is one, and the lines that are players."""
    counts, lines, left_out = None, [], []
    for line in table.lines:
        label = name_on(line, table) or next(filter(None, line.cells))
        if meaning_of(label) == "entrants":
            counts = line
        elif _OF_THE_GAME.fullmatch(name_key(label).rstrip(":")):
            left_out.append(
                f"Line {line.number}, {quoted(label)}, is not a player, so it is left out."
            )
        elif name_on(line, table) or not _is_spare(line, table):
            lines.append(line)
    findings.warn(*first_of(left_out, "lines are left out"))
    return counts, list(named_lines(table, findings, lines)) if lines else []


def _is_spare(line: Line, table: Table) -> bool:
    """A line that is ruled and totalled for a player yet to come."""
    cells = (line.cell(each.position) for own in table.games.values() for each in own.values())
    return not any(map(str.isalpha, "".join(line.cells))) and all(map(is_zero, cells))


def _fields(columns: dict[str, Column], holds: str, *, chosen: bool) -> dict[str, Column]:
    """A game with both places and points keeps both, unless the person wants only one."""
    wanted, other = ("place", "points") if holds == "places" else ("points", "place")
    fields = {wanted if meaning == ROUND else meaning: each for meaning, each in columns.items()}
    if chosen and wanted in fields:
        fields.pop(other, None)
    return fields


def _results(
    fields: dict[str, Column], lines: Sequence[Line], read: dict[str, Reader], findings: Findings
) -> Iterator[tuple[int, dict[str, Any]]]:
    """One game's, by line. Nothing but gaps and zeros means that the player was absent."""

    def came(line: Line) -> bool:
        cells = (line.cell(column.position) for column in fields.values())
        return any(not is_zero(cell) and cell.lower() not in _ABSENT for cell in cells)

    lines, values = list(filter(came, lines)), {}
    for meaning, column in fields.items():
        texts = [text_of(line.cell(column.position)) for line in lines]
        if meaning == "place":
            texts = ["" if is_zero(text) or text.lower() in _UNPLACED else text for text in texts]
        values[meaning] = read_column(texts, lines, read[meaning], column.title, findings)
    for at, line in enumerate(lines):
        own = {meaning: column[at] for meaning, column in values.items()}
        yield line.number, {k: v for k, v in own.items() if v is not None and v is not BAD}


def _head_count(
    counts: Line | None, columns: dict[str, Column], figures: Figures, findings: Findings
) -> int | None:
    for column in columns.values():
        if counts and not is_zero(text := counts.cell(column.position)):
            [count] = read_column(
                [text],
                [counts],
                lambda t: figures.count(t, 1, MOST_ENTRANTS),
                column.title,
                findings,
            )
            return None if count is BAD else int(count)
    return None


def _stated(
    table: Table,
    standings: Table | None,
    lines: list[Line],
    rows: list[Row],
    figures: Figures,
    findings: Findings,
) -> list[Stated]:
    own: dict[int, list[Row]] = {}
    for row in rows:
        own.setdefault(row.line, []).append(row)
    texts = texts_of(table, lines, "total")
    if standings and "total" not in table.positions:
        points = texts_of(standings, standings.lines, "points")
        names = (name_key(name_on(line, standings)) for line in standings.lines)
        by_name = dict(zip(names, points, strict=True))
        texts = [by_name.get(name_key(name_on(line, table)), "") for line in lines]
    # A total is only a check, so one that cannot be read stops nothing.
    unread = Findings(findings.file_name)
    totals = read_column(texts, lines, figures.points, "", unread)
    warnings = [f"Line {p.line}: the total is not checked. {p.message}" for p in unread.problems]
    stated = []
    for line, total in zip(lines, totals, strict=True):
        if total is None or total is BAD:
            continue
        if line.number in own:
            stated.append(Stated(own[line.number][0], total, _added(own[line.number])))
        elif total and rows:
            name = quoted(name_on(line, table))
            warnings.append(f"Line {line.number}: {name} has a total, but no games.")
    findings.warn(*first_of(warnings, "totals are not checked"))
    return stated


def _added(rows: list[Row]) -> Decimal | None:
    points = [row.points for row in rows if row.points is not None]
    return sum(points, Decimal(0)) if len(points) == len(rows) else None
