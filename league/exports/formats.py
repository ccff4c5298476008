"""A table as text: for people, for spreadsheets and for programs."""

import csv
import io
import json
import unicodedata
from collections.abc import Callable

from league.exports.tables import Section, Table

_FIGURES = {"rank", "points", "games", "wins", "seed", "chips", "number"}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def as_csv(table: Table) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(table.columns)
    for record in table.records:
        writer.writerow(_inert(column, str(record[column])) for column in table.columns)
    return out.getvalue()


def as_json(table: Table) -> str:
    return json.dumps(table.records, ensure_ascii=False, indent=2) + "\n"


def as_text(table: Table) -> str:
    sections = [_aligned(table, section) for section in table.sections if section.records]
    return "\n".join(sections) or "Nobody yet.\n"


FORMATS: dict[str, Callable[[Table], str]] = {"table": as_text, "csv": as_csv, "json": as_json}


def _inert(column: str, cell: str) -> str:
    """The apostrophe keeps a spreadsheet from running a name. Our reader takes it off again."""
    return f"'{cell}" if column not in _FIGURES and cell.startswith(_STARTS_A_FORMULA) else cell


def _aligned(table: Table, section: Section) -> str:
    columns = []
    for column in table.columns:
        cells = [str(record[column]) for record in section.records]
        if column not in table.in_title and any(cells):
            cells.insert(0, column.replace("_", " ").capitalize())
            width = max(map(_width, cells))
            gaps = ((cell, " " * (width - _width(cell))) for cell in cells)
            columns.append([gap + cell if column in _FIGURES else cell + gap for cell, gap in gaps])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    return "\n".join([section.title, *lines, ""])


def _width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)
