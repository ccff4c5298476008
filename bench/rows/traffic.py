"""How many public answers a second the site gives, on a night when results keep arriving."""

import random
import shelve
import sys
from collections.abc import Iterable, Iterator
from email import message_from_bytes
from pathlib import Path

from bench import bare
from bench.addresses import addresses
from bench.crowd import Tally, flood
from bench.figures import Figure
from bench.servers import serving
from bench.sites import Site, Sites
from core import clock
from league.cli.serve import usual_processes
from venues.calendar.schedule import games_tonight

_SECONDS, _BASELINE_SECONDS = 20, 8
_VISITORS = 16
_PACES = (1, 10)  # seconds between results. A national night's 143 come about every 40.


def throughput(sites: Sites) -> Iterator[Figure]:
    site, file = sites.national, sites.scratch / "answers"
    site.tables[0].save_a_result()  # the hosts log in before the crowd comes
    first_round = flood(site.ports, _of_a_night(site), 0, _VISITORS)
    paths, tallies = _store(first_round, file), []
    for pace in _PACES:
        with site.results_arriving(pace):
            tallies.append(flood(site.ports, paths, _SECONDS, _VISITORS))
    command = [sys.executable, str(Path(bare.__file__)), str(file), str(usual_processes())]
    with serving(command, sites.scratch) as baseline:
        theirs = flood([baseline.port], paths, _BASELINE_SECONDS, _VISITORS).answers
    theirs //= _BASELINE_SECONDS
    for pace, tally in zip(_PACES, tallies, strict=True):
        ours = tally.answers / _SECONDS
        yield Figure(
            f"Answers a second, over {len(paths)} public addresses, with a result every {pace} s",
            f"{ours:,.0f}" + (f", with {tally.errors} errors" if tally.errors else ""),
            f"{theirs:,} from bare Flask",
            ours / theirs,
            "at least 1×",
            ours >= theirs and not tally.errors,
        )


def _store(tally: Tally, file: Path) -> list[str]:
    """Store the answer at each address of the mix. A form is one visitor's, and is left out."""
    with shelve.open(file, "n") as answers:  # noqa: S301
        for path, (head, body) in tally.last.items():
            headers = message_from_bytes(head.partition(b"\r\n")[2])
            if "ETag" in headers:
                kept = {name: headers[name] for name in ("Content-Type", "Content-Encoding")}
                answers[path] = body, {name: said for name, said in kept.items() if said}
        return _shuffled(answers)


def _shuffled(paths: Iterable[str]) -> list[str]:
    return random.Random(1).sample(ordered := sorted(paths), len(ordered))  # noqa: S311


def _of_a_night(site: Site) -> list[str]:
    """One of every kind. Then for each bar that plays, what its players and its TV ask for."""
    with site.league.opened() as app:
        paths = {each.path for each in addresses(app, files=True) if not each.visitor}
        for game in games_tonight(clock.now()):
            bar, venue = site.story.bars[game.venue_id - 1], f"/venues/{game.venue.slug}"
            paths |= {venue, f"{venue}/tv.json", f"/games/{game.id}", f"/players/{bar.crowd[0]}"}
            paths.add(site.standings[game.venue_id - 1])
    return _shuffled(paths)
