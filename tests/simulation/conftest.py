from functools import partial

import pytest

from league.games.tables.actions import RANDOM
from league.playoffs.game_day import draw
from league.scheduler.jobs import backups, host_sheets
from tests.simulation import moves  # noqa: F401  (importing them registers them)
from tests.simulation.league import START, build_league
from tests.simulation.simulation import Simulation
from tests.simulation.state import own_connection
from tests.support.large import treat_as_large


@pytest.fixture
def simulate(leagues, time, tmp_path, monkeypatch):
    """`simulate(seed, steps)` runs a league, with money if the seed is odd."""
    # Both are slow, change no record, and have tests of their own.
    monkeypatch.setattr(host_sheets, "_render", lambda game: {})
    monkeypatch.setattr(backups, "back_up_for_the_night", lambda due: None)

    def simulate(seed, steps, often="", *, large=False):
        if large:
            treat_as_large(monkeypatch)
        money, time.now = seed % 2 == 1, START
        with leagues.use(f"simulated_{money}".lower(), partial(build_league, money=money)):
            sim = Simulation(seed, time, tmp_path, money=money)
            monkeypatch.setattr(RANDOM, "getrandbits", sim.random.getrandbits)
            monkeypatch.setattr(draw, "SystemRandom", lambda: sim.random)
            try:
                sim.run(steps, often)
            except Exception as error:
                error.add_note(
                    "\n".join([f"Seed {seed}, step {len(sim.story)}:", *sim.story[-30:]])
                )
                raise
        return sim

    yield simulate
    own_connection.cache_clear()  # which closes it, since the next test may replace the database
