"""A live game at every venue, each with a screen that polls as the TV's script does."""

import datetime as dt
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from time import sleep

from bench.client import Unexpected
from bench.crowd import flood, poll
from bench.figures import Figure, at_most, percentile
from bench.rows.under_load import at_rest, lasting, page_times
from bench.sites import Sites
from bench.story import NATIONAL, Story
from core import clock
from core.audit import Actor
from core.database import db, operation
from core.names import slugify
from league.games.tables.actions import run_action
from venues.calendar.games import add_game
from venues.floor import clock_controls, entering
from venues.floor.events import Event
from venues.floor.state import Floor
from venues.signin.models import Entry
from venues.venue import Venue

_EVERY, _SECONDS = 2, 16
_SETTLING = 3  # seconds, in which every screen connects
_PLAYERS = 25
# A screen is built again two minutes after its last event, which here is the same for them all.
_UNDER_WAY = dt.timedelta(minutes=5)


def tv_clocks(sites: Sites) -> Iterator[Figure]:
    league = sites.copy(NATIONAL)
    story = Story(league.size, league.today)
    with league.opened():
        _start_games(Actor(clock.now() - _UNDER_WAY, via="command line"), story)
    feeds = [f"/venues/{slugify(bar.name)}/tv.json" for bar in story.bars]
    # The screens get a process, or they would hold up the visitor who is being timed.
    with ProcessPoolExecutor(1) as elsewhere, sites.serve(league) as site:
        visitor = site.visitor()
        for feed in feeds:  # one by one, as games begin through an evening
            if b'"timeline"' not in visitor.get(feed).body:
                raise Unexpected(f"{feed} shows no clock.")
        flood(site.ports, feeds, 0, 8)  # and in every process
        resting = at_rest(site)
        screens = elsewhere.submit(poll, site.ports[0], feeds, _SETTLING + _SECONDS, _EVERY)
        sleep(_SETTLING)
        with site.results_arriving():
            times = page_times(site, lasting(_SECONDS))
        tally = screens.result()
    work = f"Page p95 with {len(feeds)} TV clocks"
    yield at_most(2, work, percentile(times, 95), percentile(resting, 95), "at rest")
    errors = f"{tally.errors} in {tally.answers:,} polls"
    yield Figure("The clocks' errors", errors, "", None, "none", not tally.errors)


@operation
def _start_games(by: Actor, story: Story) -> None:
    dice = Random(1)  # noqa: S311
    for bar in story.bars:
        venue, players = db.session.get_one(Venue, bar.number), bar.crowd[:_PLAYERS]
        game = add_game(by, venue, venue.tonight(by.now), dt.time(17))
        db.session.add_all(
            Entry(game_id=game.id, player_id=player, waiting=False, signed_in_at=by.now)
            for player in players
        )
        arrivals = [entering.Arrival(player) for player in players]
        run_action(by, game, partial(_seat, arrivals, dice))
        run_action(by, game, lambda floor: clock_controls.start(floor, dice))


def _seat(arrivals: list[entering.Arrival], dice: Random, floor: Floor) -> Event:
    return entering.seat_field(floor, arrivals, dice)
