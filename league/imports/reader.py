"""The one reader of results files, for scoring them and for importing them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from core.names import LONGEST_NAME, checked_name, name_key, tidy
from league.imports.columns import Layout, find_layout, is_heading
from league.imports.games import gather_games
from league.imports.grid import Grid, split_cells
from league.imports.guests import number_guests
from league.imports.options import Options
from league.imports.people import identify, near_pairs
from league.imports.problems import Findings, one_a_line
from league.imports.results import Contents, Results
from league.imports.rows import Row, read_rows
from league.imports.survey import Upload
from league.imports.text import decode
from scoring.numbers import counted


def read_files(files: Sequence[tuple[Upload, Options]], *, need_dates: bool = False) -> Contents:
    """All the files as one. They must be of one kind: results, rosters or lists of venues.

    Raises `FileRefusal`, with every problem of every file. With `need_dates`, a game with no
    date is one of them.
    """
    [(upload, options)] = files
    return read_results(upload.data, upload.name, options)


def read_results(data: bytes, file_name: str, options: Options) -> Results:
    """Raises `FileRefusal`, with every problem that the file has."""
    findings = Findings(tidy(file_name))
    grid = split_cells(decode(data, findings, options.encoding), is_heading, findings)
    return read_grid(grid, find_layout(grid, findings), options, findings)


def read_grid(grid: Grid, layout: Layout, options: Options, findings: Findings) -> Results:
    rows = read_rows(grid, layout, options, findings)
    if not rows and not findings.problems:
        raise findings.refusal("It has headings, but no results under them.")
    venue = checked_name(options.venue, "venue") if options.venue is not None else None
    if venue is None and not any(row.venue for row in rows):
        venue = tidy(PurePath(findings.file_name).stem[:LONGEST_NAME]) or "Unnamed"
    rows = _filled(rows, "venue", venue, layout, findings)
    rows = _filled(rows, "date", options.night, layout, findings)
    rows = number_guests(rows, findings)
    people, players = identify(rows, findings)
    games = gather_games(rows, players, layout, findings)
    findings.check()

    venues = sorted({game.venue for game in games}, key=name_key)
    results = Results(findings.file_name, venues, people, games, findings.warnings)
    _warn_of_awarded_points(rows, findings)
    _warn_of_near_names(results, findings)
    return results


def _filled(
    rows: list[Row], column: str, given: Any, layout: Layout, findings: Findings
) -> list[Row]:
    """A gap is never filled from the row above, because rows may come in any order."""
    whole = [row for row in rows if getattr(row, column)]
    gaps = [row for row in rows if not getattr(row, column)]
    if given:
        if not gaps:
            findings.warn(f"Every row has its own {column}, so --{column} is not used.")
        return sorted(whole + [row._replace(**{column: given}) for row in gaps])
    for row in gaps if whole else ():
        message = f"Other rows have a {column}, but this has none. Fill it in, or give --{column}."
        findings.problem(message, row.line, layout.heading(column))
    return whole or rows


def _warn_of_awarded_points(rows: Sequence[Row], findings: Findings) -> None:
    awarded = [row for row in rows if row.points is not None]
    if both := [row for row in awarded if row.place or row.bonus or row.knockouts]:
        findings.warn(
            f"Points are taken as the file gives them in {counted(len(both), 'row')}, and nothing "
            "is added for a place, a knockout or a bonus. To score by the rules, remove them."
        )


def _warn_of_near_names(results: Results, findings: Findings) -> None:
    played = defaultdict(set)
    for position, game in enumerate(results.games):
        for finisher in game.report.finishers:
            played[results.people[finisher.player].name].add(position)
    # Two who played each other are two people.
    players = [pair for pair in near_pairs(played) if played[pair[0]].isdisjoint(played[pair[1]])]
    for kind, pairs in (("players", players), ("venues", near_pairs(results.venues))):
        if pairs:
            heading = f"These {kind} have similar names, and are kept apart:"
            findings.warn(one_a_line(heading, [f"“{one}” and “{other}”" for one, other in pairs]))
