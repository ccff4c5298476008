"""Pages: how many a second, and whether any slows down as the league grows."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from bench import bare
from bench.addresses import Address, addresses
from bench.client import Client, Unexpected
from bench.crowd import flood
from bench.figures import Figure, percentile, spelled
from bench.leagues import opened
from bench.servers import serving
from bench.sites import Site, Sites

_ROUNDS, _ROUND_SECONDS = 3, 3
_SAMPLES = 20
_SECONDS_A_PAGE = 2  # a slow one gets fewer samples


def throughput(sites: Sites) -> Iterator[Figure]:
    site, visitor = sites.national, sites.national.visitor()
    file = sites.scratch / "pages.json"
    file.write_text(json.dumps({path: visitor.get(path).body.decode() for path in site.standings}))
    ours = theirs = errors = 0
    with serving([sys.executable, str(Path(bare.__file__)), str(file)], sites.scratch) as baseline:
        for _ in range(_ROUNDS):
            theirs += flood(baseline.port, site.standings, _ROUND_SECONDS).answers
            with site.results_arriving():
                tally = flood(site.server.port, site.standings, _ROUND_SECONDS)
            ours, errors = ours + tally.answers, errors + tally.errors
    seconds, ratio = _ROUNDS * _ROUND_SECONDS, ours / theirs
    yield Figure(
        "Standings pages a second, over all venues, with results arriving",
        f"{ours / seconds:,.0f}" + (f", with {errors} errors" if errors else ""),
        f"{theirs / seconds:,.0f} from bare Flask",
        ratio,
        "at least 0.5×",
        ratio >= 0.5 and not errors,
    )


@dataclass(frozen=True)
class _Page:
    route: str
    regional: float
    national: float

    @property
    def excess(self) -> float:
        return self.national - max(self.regional * 1.5, self.regional + 0.010)


def every_page(sites: Sites) -> Iterator[Figure]:
    small, large = _Walker(sites.regional), _Walker(sites.national)
    pages = []
    for route in sorted(large.pages.keys() & small.pages.keys()):
        if small.load(route) is None or large.load(route) is None:  # and compiles its templates
            continue
        regional: list[float] = []
        national: list[float] = []
        while len(national) < _SAMPLES and sum(regional + national) < _SECONDS_A_PAGE:
            regional.append(small.load(route) or 0)
            national.append(large.load(route) or 0)
        pages.append(_Page(route, percentile(regional, 95), percentile(national, 95)))
    pages.sort(key=lambda page: -page.excess)
    missed = [page for page in pages if page.excess > 0]
    for page in missed:
        click.echo(
            f"  {spelled(page.regional)} to {spelled(page.national)}: {page.route}", err=True
        )
    worst = pages[0]
    yield Figure(
        "Every public, host and office page, uncached, p95",
        f"{len(pages) - len(missed)} of {len(pages)} within it. "
        f"The worst is `{worst.route}`: {spelled(worst.national)}",
        f"{spelled(worst.regional)} at regional size",
        worst.national / worst.regional,
        "at most 1.5×, or 10 ms more",
        not missed,
    )


class _Walker:
    def __init__(self, site: Site) -> None:
        with opened(site.league.home) as app:
            self.pages: dict[str, Address] = {each.route: each for each in addresses(app)}
        emails = {each.visitor for each in self.pages.values()}
        self._visitors: dict[str | None, Client] = {each: site.visitor(each) for each in emails}
        self._loads = 0

    def load(self, route: str) -> float | None:
        """Its seconds, or None if it only leads elsewhere. A new query keeps it from the cache."""
        page, self._loads = self.pages[route], self._loads + 1
        answer = self._visitors[page.visitor].ask("GET", f"{page.path}?load={self._loads}")
        if answer.status >= 500:
            raise Unexpected(f"{page.path} answered {answer.status}.")
        return answer.seconds if answer.status == 200 else None
