"""A knockout in a very large live game, from the host's tap to the phone's new state."""

import datetime as dt
import statistics
from collections.abc import Iterator
from functools import partial
from random import Random

from bench.figures import Figure, at_most, timed
from bench.inside import in_a_thread, logged_in
from bench.sites import Sites
from bench.storing import host_of
from bench.story import NATIONAL
from core import clock
from core.audit import Actor
from core.bulk import insert_rows
from core.database import db, operation
from core.tokens import new_token
from league.cli.serve import tune_gc
from league.games.tables.actions import run_action
from venues.calendar.games import add_game
from venues.floor import clock_controls, entering
from venues.floor.events import KnockedOut
from venues.floor.log import append
from venues.signin.models import Entry
from venues.venue import Venue

_TAPS = 7


def knockout(sites: Sites) -> Iterator[Figure]:
    with sites.copy(NATIONAL).opened() as app:
        tune_gc()  # as in the server
        took = []
        for venue, players in enumerate((1000, 10_000), 1):
            path = f"/host/games/{half_played(venue, players)}/floor/tap.json"
            host = logged_in(app, host_of(venue))
            taps = (
                {
                    "key": new_token(),
                    "do": {
                        "action": "knock_out",
                        "busts": [{"player": players - turn, "entry": 1}],
                    },
                }
                for turn in range(_TAPS)
            )
            asks = (partial(host.post, path, json=tap) for tap in taps)
            took.append(statistics.median(timed(partial(in_a_thread, ask)) for ask in asks))
    yield at_most(10, "A knockout among 10,000, half of them out", took[1], took[0], "among 1,000")


@operation
def half_played(venue_id: int, players: int) -> int:
    """Start a game, and knock half of its players out one by one. Return its id."""
    by, dice = Actor(clock.now(), via="command line"), Random(1)  # noqa: S311
    venue, numbers = db.session.get_one(Venue, venue_id), range(1, players + 1)
    game = add_game(by, venue, venue.tonight(by.now), dt.time(17))
    db.session.flush()
    door = {"game_id": game.id, "waiting": False, "signed_in_at": by.now}
    insert_rows(Entry, ["player_id"], [(number,) for number in numbers], **door)
    arrivals = [entering.Arrival(number) for number in numbers]
    run_action(by, game, lambda floor: entering.seat_field(floor, arrivals, dice))
    floor = run_action(by, game, lambda floor: clock_controls.start(floor, dice))
    for number in numbers[: players // 2]:
        floor = append(by, game, floor, KnockedOut(players=((number,),), tapped_at=by.now))
    return game.id
