"""What a host waits for: a save, and a search."""

import random
import statistics
import time
from collections.abc import Iterator
from urllib.parse import quote

from bench.client import Unexpected
from bench.figures import Figure, at_most, percentile
from bench.sites import SEASON, Site, Sites

_SAVES = 30
_NAMES = 40


def saving(sites: Sites) -> Iterator[Figure]:
    pairs = [(_save(sites.regional, n), _save(sites.national, n)) for n in range(_SAVES)]
    regional, national = map(statistics.median, zip(*pairs, strict=True))
    work = "Saving a result, until the venue's and the league's standings show it (median)"
    yield at_most(2, work, national, regional, "at regional size")


def _save(site: Site, turn: int) -> float:
    table, visitor = site.tables[turn % len(site.tables)], site.visitor()
    before = visitor.get(table.standings).body
    began = time.perf_counter()
    table.save_a_result()
    after = visitor.get(table.standings).body
    visitor.get(f"{SEASON}/boards/league")
    seconds = time.perf_counter() - began
    if after == before:
        raise Unexpected(f"{table.standings} does not show the result that was saved.")
    return seconds


def searching(sites: Sites) -> Iterator[Figure]:
    pairs = [
        (_search(sites.regional, typed), _search(sites.national, typed))
        for typed in _keystrokes(sites.regional.story.names)
    ]
    regional, national = (percentile(times, 95) for times in zip(*pairs, strict=True))
    yield at_most(2, "Player search as the host types, p95", national, regional, "at regional size")


def _keystrokes(names: list[str]) -> Iterator[str]:
    """A quarter of the names are typed with two letters swapped, and a quarter by surname."""
    dice = random.Random(1)  # noqa: S311
    for turn, name in enumerate(dice.sample(names, _NAMES)):
        at = dice.randrange(1, len(name) - 1)
        swapped = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        typed = (name, name, swapped, name.split()[-1])[turn % 4]
        yield from (typed[:length] for length in range(2, len(typed) + 1))


def _search(site: Site, typed: str) -> float:
    table = site.tables[0]
    return table.host.get(f"/host/games/{table.game}/search.json?q={quote(typed)}").seconds
