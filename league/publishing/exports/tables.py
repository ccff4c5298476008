"""Builds the standings and field tables, and writes them as aligned text, CSV or JSON.

The columns and order are the same whether a table comes from a file or from the database.
"""

import io
import json
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from core.names import name_key
from league.publishing.exports.spreadsheets import Spreadsheet, write_csv
from league.seasons.titles import name_at
from scoring.boards import Board
from scoring.numbers import format_points
from scoring.playoffs.seats import join_reasons
from scoring.ranking import Standing

Record = dict[str, str | int | None]

_STANDINGS = ("venue", "rank", "player", "points", "games", "wins", "board", "player_id")
_FIELD = ("seed", "player", "venue", "reason", "chips", "playoff", "player_id")


class TableSection(NamedTuple):
    """A board, or a playoff."""

    title: str
    records: list[Record]


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    in_title: tuple[str, ...]  # the columns that a section's title already gives
    sections: list[TableSection]

    @property
    def records(self) -> list[Record]:
        return [record for section in self.sections for record in section.records]


class PlayerName(NamedTuple):
    name: str
    source_id: str | None = None


class BoardRows(NamedTuple):
    board: Board
    venue: str  # its name; empty on a board over several
    rows: Sequence[tuple[Standing, PlayerName]]
    title: str = ""  # where it is not the venue's or the league's


class SeatRow(NamedTuple):
    seed: int
    player: PlayerName
    venue: str
    reasons: Collection[str]  # each a `Reason`, or a way's own words for it
    chips: int
    number: int = 0  # in the league, which a file's players are not


def standings_table(
    rankings: Iterable[BoardRows], decimals: int, *, numbers: bool = False
) -> Table:
    """Builds the standings table. `numbers` adds a last column of league numbers."""
    columns = (*_STANDINGS, "number") if numbers else _STANDINGS
    sections = []
    for ranking in sorted(rankings, key=_board_order):
        records = []
        for standing, player in sorted(ranking.rows, key=_row_order):
            total = standing.total
            values: tuple[str | int | None, ...] = (
                *(ranking.venue, standing.rank, player.name, format_points(total.points, decimals)),
                *(total.games, total.wins, ranking.board.slug, player.source_id or ""),
                total.player,
            )
            records.append(dict(zip(columns, values, strict=False)))
        sections.append(TableSection(_title(ranking), records))
    return Table(columns, ("venue", "board"), sections)


def field_table(
    playoffs: Iterable[tuple[str, Sequence[SeatRow]]], *, numbers: bool = False
) -> Table:
    columns = (*_FIELD, "number") if numbers else _FIELD
    sections = [
        TableSection(name, [_seat(columns, name, seat) for seat in seats])
        for name, seats in playoffs
    ]
    return Table(columns, ("playoff",), sections)


def _seat(columns: Sequence[str], playoff: str, seat: SeatRow) -> Record:
    name, source_id = seat.player
    reasons = join_reasons(seat.reasons)
    values = seat.seed, name, seat.venue, reasons, seat.chips, playoff, source_id or "", seat.number
    return dict(zip(columns, values, strict=False))


def _board_order(ranking: BoardRows) -> tuple[bool, str, int, str]:
    board = ranking.board
    return bool(board.name), name_key(ranking.venue), board.weekday or 0, board.slug


def _row_order(row: tuple[Standing, PlayerName]) -> tuple[float, Decimal, str, str, int]:
    standing, player = row
    points = -standing.total.points  # which orders the unranked
    return (
        standing.order,
        points,
        name_key(player.name),
        player.source_id or "",
        standing.total.player,
    )


def _title(ranking: BoardRows) -> str:
    return name_at(ranking.title or ranking.venue or "Whole league", ranking.board.weekday)


_FIGURES = {"rank", "points", "games", "wins", "seed", "chips", "number"}


def as_spreadsheet(title: str, columns: Sequence[str], records: Iterable[Record]) -> Spreadsheet:
    """Turns records into rows. Points, which are text for JSON's sake, become numbers again."""
    rows = (
        [Decimal(record[name] or 0) if name == "points" else record[name] for name in columns]
        for record in records
    )
    return Spreadsheet(title, columns, rows)


def as_csv(table: Table) -> str:
    out = io.StringIO()
    write_csv(as_spreadsheet("", table.columns, table.records), out)
    return out.getvalue()


def as_json(table: Table) -> str:
    return "".join(stream_json(table.records))


def stream_json(records: Iterable[Record]) -> Iterator[str]:
    """Streams an indented JSON list, holding no more than one record at a time."""
    opening = "[\n"
    for record in records:
        yield opening + json.dumps([record], ensure_ascii=False, indent=2)[2:-2]
        opening = ",\n"
    yield "[]\n" if opening == "[\n" else "\n]\n"


def as_text(table: Table) -> str:
    sections = [_aligned(table, section) for section in table.sections if section.records]
    return "\n".join(sections) or "Nobody yet.\n"


FORMATS: dict[str, Callable[[Table], str]] = {"table": as_text, "csv": as_csv, "json": as_json}


def _aligned(table: Table, section: TableSection) -> str:
    columns = []
    for column in table.columns:
        cells = [
            "" if record[column] is None else str(record[column]) for record in section.records
        ]
        if column not in table.in_title and any(cells):
            cells.insert(0, column.replace("_", " ").capitalize())
            width = max(map(_width, cells))
            gaps = ((cell, " " * (width - _width(cell))) for cell in cells)
            columns.append([gap + cell if column in _FIGURES else cell + gap for cell, gap in gaps])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return "\n".join([section.title, *lines, ""])


def _width(text: str) -> int:
    """Measures text in a terminal's columns."""
    if text.isascii():
        return len(text)
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)
