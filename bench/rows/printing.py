"""A standings poster, against WeasyPrint alone. Both start a process, and that counts."""

import json
import statistics
import subprocess
import sys
from collections.abc import Iterator
from html import escape
from pathlib import Path

from bench.client import Client
from bench.figures import Figure, at_most, spelled, timed
from bench.sites import Sites

_POSTERS = 5
_COLUMNS = ("rank", "player", "games", "wins", "points")


def poster(sites: Sites) -> Iterator[Figure]:
    visitor, times = sites.national.visitor(), []
    for path in sites.national.standings[-_POSTERS:]:
        plain = _plain(visitor, path, sites.scratch)
        times.append((plain, *(visitor.get(f"{path}.pdf").seconds for _ in range(2))))
    plain, first, again = map(statistics.median, zip(*times, strict=True))
    yield at_most(1.5, "A standings PDF (median)", first, plain, "for a plain table")
    target, ratio = "not rendered again", again / first
    baseline = f"{spelled(first)} the first time"
    yield Figure("The same PDF again", spelled(again), baseline, ratio, target, ratio < 0.1)


def _plain(visitor: Client, path: str, folder: Path) -> float:
    records = json.loads(visitor.get(f"{path}.json").body)
    rows = [_COLUMNS, *([record[column] for column in _COLUMNS] for record in records)]
    lines = ("".join(f"<td>{escape(str(cell))}</td>" for cell in row) for row in rows)
    page = folder / "plain.html"
    page.write_text(f"<meta charset=utf-8><table><tr>{'<tr>'.join(lines)}</table>", "utf-8")
    command = [sys.executable, "-m", "weasyprint", str(page), str(page.with_suffix(".pdf"))]
    return timed(lambda: subprocess.run(command, check=True, capture_output=True))  # noqa: S603
