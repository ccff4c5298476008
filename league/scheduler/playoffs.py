"""From a seeded field to the next stage."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from sqlalchemy import select

from core.database import db
from core.profile import the_league
from league.playoffs.announcing import announce_playoff
from league.playoffs.finding import is_played
from league.playoffs.models import Playoff
from league.playoffs.stages import seed_stage, waits_for
from league.scheduler.job import Job
from venues.results.revisions import current_result


def stages(_now: datetime) -> Iterator[Job]:
    """The key names the results that it is seeded from, so that a correction seeds it again."""
    for playoff in db.session.scalars(select(Playoff).where(Playoff.stage > 1)).all():
        if is_played(playoff) or waits_for(playoff):
            continue
        games = (flight.game for feeder in playoff.feeders for flight in feeder.flights)
        if results := [result for result in map(current_result, games) if result]:
            last = max(results, key=lambda result: result.id)
            seats = [(feeder.id, feeder.advancing) for feeder in playoff.feeders]
            yield Job(
                f"seed-stage {playoff.id} {last.id} {sorted(seats)}",
                f"Seed {playoff.name}",
                last.saved_at,
                partial(seed_stage, playoff=playoff),
            )


def announcements(_now: datetime) -> Iterator[Job]:
    if the_league().review_field:
        return
    waiting = select(Playoff).where(Playoff.announced_at.is_(None), Playoff.seats.any())
    for playoff in db.session.scalars(waiting.order_by(Playoff.id)).all():
        if playoff.seeded_at:
            announce = partial(announce_playoff, playoff=playoff)
            yield Job(
                f"announce {playoff.id}", f"Announce {playoff.name}", playoff.seeded_at, announce
            )
