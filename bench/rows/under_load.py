"""Whether visitors notice heavy work. Each row has a league and a server of its own."""

import itertools
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bench.client import Unexpected
from bench.figures import Figure, at_most, percentile, spelled
from bench.rows.importing import add_a_season, run_import
from bench.sites import Site, Sites
from bench.storing import OFFICE
from bench.story import NATIONAL, SEASONS, Story

_REST_SECONDS = 10
_PRINTING_SECONDS = 25  # at least, of the several minutes that the run would take


def page_times(site: Site, going_on: Callable[[], bool]) -> list[float]:
    """One visitor, who goes from venue to venue. No page comes from the cache."""
    visitor, paths = site.visitor(), itertools.cycle(site.standings)
    times: list[float] = []
    visitor.get(site.standings[-1])
    while not times or going_on():
        times.append(visitor.get(f"{next(paths)}?load={time.monotonic()}").seconds)
        time.sleep(0.01)
    return times


def lasting(seconds: float) -> Callable[[], bool]:
    until = time.monotonic() + seconds
    return lambda: time.monotonic() < until


def while_printing(sites: Sites) -> Iterator[Figure]:
    with sites.serve(sites.copy(NATIONAL)) as site:
        office, resting = site.visitor(OFFICE), at_rest(site)
        with site.results_arriving() as saves:
            office.submit("/office/print", kind="host-sheets", season=SEASONS)
            least, most = lasting(_PRINTING_SECONDS), lasting(10 * _PRINTING_SECONDS)
            times = page_times(site, lambda: least() or (most() and _sheets_made(site) < 5))
        if not _sheets_made(site):
            raise Unexpected("No host sheet was made while the pages were timed.")
    yield from _figures("500 host sheets render", times, resting, saves)


def while_importing(sites: Sites) -> Iterator[Figure]:
    """The season before the first, so that every game is new and every player known."""
    league = sites.copy(NATIONAL)
    story, file = Story(league.size, league.today), league.home / "history.csv"
    story.write_results(0, file)
    add_a_season(league.home, story, 0)
    with sites.serve(league) as site, ThreadPoolExecutor(1) as thread:
        resting = at_rest(site)
        with site.results_arriving() as saves:
            importing = thread.submit(run_import, file, league.home)
            times = page_times(site, lambda: not importing.done())
        importing.result()
    yield from _figures("a season imports", times, resting, saves)


def _sheets_made(site: Site) -> int:
    with closing(sqlite3.connect(site.league.database)) as connection:
        return int(connection.execute("SELECT sum(done) FROM tasks").fetchone()[0])


def at_rest(site: Site) -> list[float]:
    site.tables[0].save_a_result()  # the first compiles its statements
    with site.results_arriving():
        return page_times(site, lasting(_REST_SECONDS))


def _figures(
    what: str, times: list[float], resting: list[float], saves: list[float]
) -> Iterator[Figure]:
    work = f"Page p99 while {what}"
    yield at_most(3, work, percentile(times, 99), percentile(resting, 99), "at rest")
    slowest = max(saves)
    work = f"The slowest of {len(saves)} saves meanwhile"
    yield Figure(work, spelled(slowest), "", None, "under 1 s", slowest < 1)
