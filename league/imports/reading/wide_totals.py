"""The totals that a wide sheet states, to compare with what its games add up to."""

from decimal import Decimal

from core.names import name_key
from league.imports.problems import Findings, first_of, quoted
from league.imports.reading.cells import BAD, name_on, read_column, texts_of
from league.imports.reading.figures import Figures
from league.imports.reading.grid import Line
from league.imports.reading.rows import Row, Stated
from league.imports.reading.table import Table


def stated_totals(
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
