"""What a host waits for: a save, and a search."""

import itertools
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from urllib.parse import quote

from flask import Flask

from bench.client import Unexpected
from bench.crowd import flood, visit_once
from bench.figures import Figure, at_most, percentile, timed
from bench.inside import in_a_thread, logged_in, statements
from bench.sites import Site, Sites
from bench.storing import host_of
from bench.story import REGIONAL
from core import clock
from core.tokens import new_token
from venues.calendar.schedule import games_tonight
from venues.results.revisions import has_result

_SAVES = 20
_CRAWL_SECONDS = 10
_NAMES = 40


def saving(sites: Sites) -> Iterator[Figure]:
    pairs = [
        (time_a_save(sites.baseline, n), time_a_save(sites.national, n)) for n in range(_SAVES)
    ]
    regional, national = map(statistics.median, zip(*pairs, strict=True))
    work = "A save, until the venue's and the league's standings show it (median)"
    yield at_most(2, work, national, regional, "at regional size, default rules")
    with sites.national.league.opened() as app:
        in_all, under_the_lock = _count_statements(app, sites.national)
    measured = f"{under_the_lock} in its transaction, and {in_all} with the phone's new state"
    yield Figure("A save's statements", measured, "", None, "at most 30", in_all <= 30)


def _count_statements(app: Flask, site: Site) -> tuple[int, int]:
    """Of a first result, at a venue whose game the other rows leave alone."""
    unplayed = (game for game in games_tonight(clock.now()) if not has_result(game))
    game = next(each for each in unplayed if each.venue_id > REGIONAL.venues)
    order = enumerate(site.story.bars[game.venue_id - 1].crowd[:25], 1)
    lines = [{"player": player, "place": place} for place, player in order]
    result = {"key": new_token(), "lines": lines, "entrants": 25, "based_on": 0, "early": True}
    path, host = f"/host/games/{game.id}/save.json", logged_in(app, host_of(game.venue_id))
    with statements() as made:
        in_a_thread(lambda: host.post(path, json=result))
    return len(made), sum(made)


def saving_in_a_crowd(sites: Sites) -> Iterator[Figure]:
    """The weekly mail has gone out, a crawler is about, and the league's spreadsheet is popular."""
    site, ports = sites.national, sites.national.ports
    tables = itertools.cycle(site.tables)
    resting = [timed(next(tables).save_a_result) for _ in range(_SAVES)]
    players = [bar.crowd[turn] for turn in range(4) for bar in site.story.bars[100:150]]
    visitors = [f"/players/{player}" for player in players]
    visitors += [f"{site.season}/boards/league.xlsx"] * 8
    walk = [f"/games/{game}" for game in range(1, 5000)]
    crowded = []
    with ProcessPoolExecutor(2) as elsewhere:
        crawler = elsewhere.submit(flood, ports, walk, _CRAWL_SECONDS, visitors=2)
        crowd = elsewhere.submit(visit_once, ports, visitors)
        while not crowd.done():
            time.sleep(0.3)
            crowded.append(timed(next(tables).save_a_result))
    if errors := crawler.result().errors + crowd.result().errors:
        raise Unexpected(f"{errors} visitors were turned away.")
    work = f"A save among 200 players, a crawler and 8 downloads (p95 of {len(crowded)})"
    yield at_most(5, work, percentile(crowded, 95), percentile(resting, 95), "at rest")


def time_a_save(site: Site, turn: int) -> float:
    table, visitor = site.tables[turn % len(site.tables)], site.visitor()
    shown = table.standings
    if visitor.ask("GET", shown).status == 302:  # to one board, whose first page seldom changes
        shown = f"{site.season}/boards/league/players/{table.next_order[0]}"
    before = visitor.ask("GET", shown).body
    began = time.perf_counter()
    table.save_a_result()
    after = visitor.get(shown).body
    visitor.get(f"{site.season}/boards/league")
    seconds = time.perf_counter() - began
    if after == before:
        raise Unexpected(f"{shown} does not show the result that was saved.")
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
