"""Whether any page slows down as the league grows, or under costlier rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import click

from bench.addresses import Address, addresses
from bench.client import Client, Unexpected
from bench.figures import Figure, percentile, spelled
from bench.inside import in_a_thread, statements
from bench.leagues import work_ahead
from bench.sites import Site, Sites

_FEW, _MANY = 4, 20  # loads of a page. One that seems to miss gets many.
_SECONDS_A_PAGE = 2
_MOST_QUERIES = 20


@dataclass(frozen=True)
class Comparison:
    route: str
    baseline: float
    measured: float
    allowed: float


def public_pages(sites: Sites) -> Iterator[Figure]:
    pages = compare(sites.baseline, sites.national, 50, lambda took: 2 * took, public=True)
    work, of = "Every public page, uncached (median)", "at regional size, default rules"
    yield summary(work, pages, of, "at most 2×")
    yield _queries(sites.national, {page.route for page in pages})


def staff_pages(sites: Sites) -> Iterator[Figure]:
    def allowed(took: float) -> float:
        return max(2 * took, took + 0.010)

    with sites.national.league.opened():
        work_ahead()
    pages = compare(sites.regional, sites.national, 95, allowed, public=False)
    work = "Every host and office page, p95"
    yield summary(work, pages, "at regional size", "at most 2×, or 10 ms more")


def compare(
    baseline: Site, site: Site, percent: int, allowed: Callable[[float], float], *, public: bool
) -> list[Comparison]:
    walkers, pages = (_Walker(baseline, public), _Walker(site, public)), []
    for route in sorted(walkers[0].pages.keys() & walkers[1].pages.keys()):
        if None in [walker.load(route) for walker in walkers]:  # which compiles its templates
            continue
        times: list[list[float]] = []
        for loads in (_FEW, _MANY):
            while len(times) < loads and sum(map(sum, times)) < _SECONDS_A_PAGE:
                times.append([walker.load(route) or 0 for walker in walkers])
            before, now = (percentile(each, percent) for each in zip(*times, strict=True))
            if now <= allowed(before):
                break
        pages.append(Comparison(route, before, now, allowed(before)))
    return pages


def summary(work: str, pages: list[Comparison], of: str, target: str) -> Figure:
    pages = sorted(pages, key=lambda page: page.allowed - page.measured)
    missed, worst = [page for page in pages if page.measured > page.allowed], pages[0]
    for page in missed:
        click.echo(
            f"  {spelled(page.baseline)} to {spelled(page.measured)}: {page.route}", err=True
        )
    return Figure(
        work,
        f"{len(pages) - len(missed)} of {len(pages)} within it. "
        f"The worst is `{worst.route}`: {spelled(worst.measured)}",
        f"{spelled(worst.baseline)} {of}",
        worst.measured / worst.baseline,
        target,
        not missed,
    )


def _queries(site: Site, routes: set[str]) -> Figure:
    counts = {}
    with site.league.opened() as app:
        for page in (each for each in addresses(app) if each.route in routes):
            with statements() as made:
                in_a_thread(partial(app.test_client().get, page.path))
            counts[page.route] = len(made)
    missed = {route: count for route, count in counts.items() if count > _MOST_QUERIES}
    for route, count in missed.items():
        click.echo(f"  {count} queries: {route}", err=True)
    worst = max(counts, key=counts.__getitem__)
    measured = (
        f"{len(counts) - len(missed)} of {len(counts)} within it. `{worst}` has {counts[worst]}"
    )
    return Figure("Their queries", measured, "", None, f"at most {_MOST_QUERIES}", not missed)


class _Walker:
    def __init__(self, site: Site, public: bool) -> None:
        with site.league.opened() as app:
            found = (each for each in addresses(app) if (each.visitor is None) == public)
            self.pages: dict[str, Address] = {each.route: each for each in found}
        emails = {each.visitor for each in self.pages.values()}
        self._visitors: dict[str | None, Client] = {each: site.visitor(each) for each in emails}
        self._loads = 0

    def load(self, route: str) -> float | None:
        """Its seconds, or None if it only leads elsewhere. A new query keeps it from the cache."""
        page, self._loads = self.pages[route], self._loads + 1
        answer = self._visitors[page.visitor].ask(
            "GET", f"{page.path}?load={id(self)}-{self._loads}"
        )
        if answer.status >= 500:
            raise Unexpected(f"{page.path} answered {answer.status}.")
        return answer.seconds if answer.status == 200 else None
