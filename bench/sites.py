"""The leagues of one run: each is copied, and served, when a row first asks for it."""

import itertools
import random
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from bench.client import Client
from bench.figures import timed
from bench.leagues import League, generated
from bench.postgres import on_postgresql
from bench.servers import BARLEAGUE, Server, serving
from bench.shapes import DEFAULT
from bench.storing import host_of
from bench.story import NATIONAL, REGIONAL, SEASONS, Size, Story
from core import clock
from core.names import slugify
from venues.calendar.schedule import games_tonight
from venues.results.revisions import current_revision

SEASON = f"/seasons/season-{SEASONS}"


@dataclass
class Table:
    """One of tonight's games, with its host."""

    game: int
    standings: str
    crowd: tuple[int, ...]
    host: Client
    revision: int

    @property
    def next_order(self) -> list[int]:
        others = list(self.crowd[:50])
        winner = others.pop(self.revision % 50)  # never the same twice running
        return [winner, *random.Random(self.revision).sample(others, 24)]  # noqa: S311

    def save_a_result(self) -> None:
        """The first, or a correction with other players."""
        order = self.next_order
        lines = [{"player": player, "place": place} for place, player in enumerate(order, 1)]
        path = f"/host/games/{self.game}/save.json"
        saved = self.host.send(path, lines=lines, entrants=25, based_on=self.revision, early=True)
        self.revision = saved["revision"]


class Site:
    def __init__(self, league: League, servers: list[Server]) -> None:
        self.league, self.ports = league, [server.port for server in servers]
        self.story = Story(league.size, league.today)
        self.season = f"/seasons/season-{league.size.seasons}"
        self.standings = [f"{self.season}/venues/{slugify(bar.name)}" for bar in self.story.bars]

    def visitor(self, email: str | None = None) -> Client:
        return Client(self.ports[0], email)

    @cached_property
    def tables(self) -> list[Table]:
        """At venues that every size has."""
        with self.league.opened():
            games = [g for g in games_tonight(clock.now()) if g.venue_id <= REGIONAL.venues]
            found = [
                (g.id, g.venue_id, r.number if (r := current_revision(g)) else 0) for g in games
            ]
        hosts = {venue: self.visitor(host_of(venue)) for venue in {each[1] for each in found}}
        return [
            Table(
                game, self.standings[venue - 1], self.story.bars[venue - 1].crowd, hosts[venue], n
            )
            for game, venue, n in found
        ]

    @contextmanager
    def results_arriving(self, every: float = 1) -> Iterator[list[float]]:
        """Save a result every so many seconds. Gives the time that each took."""
        tables, stop, faults = itertools.cycle(self.tables), threading.Event(), []
        times: list[float] = []

        def save() -> None:
            try:
                while not stop.wait(max(every - (times[-1] if times else every), 0)):
                    times.append(timed(next(tables).save_a_result))
            except Exception as fault:
                faults.append(fault)

        thread = threading.Thread(target=save)
        thread.start()
        try:
            yield times
        finally:
            stop.set()
            thread.join()
        if faults:
            raise faults[0]


class Sites:
    """The leagues under one shape of rules. On PostgreSQL, each has two servers."""

    def __init__(
        self, data: Path, scratch: Path, stack: ExitStack, shape: str, postgresql: str | None
    ) -> None:
        self._postgresql = postgresql
        self._data, self.scratch, self._stack, self.shape = data, scratch, stack, shape
        self._copies = itertools.count()
        self.peaks: list[float] = []  # of each web process that has been stopped

    def stored(self, size: Size, shape: str | None = None) -> League:
        """Only to be read."""
        return generated(size, self._data, shape or self.shape)

    def copy(self, size: Size, shape: str | None = None) -> League:
        stored, home = self.stored(size, shape), self.scratch / f"league-{next(self._copies)}"
        if self._postgresql:
            return self._stack.enter_context(on_postgresql(stored, self._postgresql, home))
        return stored.copy_to(home)

    @contextmanager
    def serve(self, league: League) -> Iterator[Site]:
        machines = [["--processes=1"]] * 2 if league.database_url else [[]]
        commands = [[BARLEAGUE, "serve", "--no-scheduler", *each, "--port"] for each in machines]
        with ExitStack() as stack:
            servers = [
                stack.enter_context(serving(command, league.home, league.database_url))
                for command in commands
            ]
            yield Site(league, servers)
            self.peaks.append(max(server.peak_megabytes() for server in servers))
            click.echo(
                f"  A {league.size.name} server peaked at {self.peaks[-1]:.0f} MB.", err=True
            )

    @cached_property
    def regional(self) -> Site:
        return self._stack.enter_context(self.serve(self.copy(REGIONAL)))

    @cached_property
    def baseline(self) -> Site:
        """The regional league under the default rules."""
        if self.shape == DEFAULT:
            return self.regional
        return self._stack.enter_context(self.serve(self.copy(REGIONAL, DEFAULT)))

    @cached_property
    def national(self) -> Site:
        return self._stack.enter_context(self.serve(self.copy(NATIONAL)))
