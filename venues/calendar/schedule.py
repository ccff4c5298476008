"""Questions about the calendar."""

from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import Select, select

from core.database import db
from venues.calendar.games import WAS_REPORTED
from venues.calendar.models import Game
from venues.venue import Venue

_DAY = timedelta(days=1)


def games_between(first: date, last: date, venues: Collection[Venue] | None = None) -> list[Game]:
    """Cancelled ones too, in playing order."""
    return list(db.session.scalars(_games(venues).where(Game.date.between(first, last))))


def games_tonight(now: datetime, venues: Collection[Venue] | None = None) -> list[Game]:
    """Tonight by each venue's own clock, cancelled ones too."""
    today = now.astimezone(UTC).date()
    near = games_between(today - 2 * _DAY, today + _DAY, venues)
    return [game for game in near if game.date == game.venue.tonight(now)]


def next_games(venue: Venue, now: datetime, limit: int) -> list[Game]:
    query = _games([venue]).where(Game.date >= venue.tonight(now))
    return list(db.session.scalars(query.limit(limit)))


def missing_results(now: datetime, venues: Collection[Venue] | None = None) -> list[Game]:
    """Games of earlier nights that were neither reported nor cancelled, oldest first."""
    query = _games(venues).where(
        Game.date <= now.astimezone(UTC).date(), ~Game.cancelled, ~WAS_REPORTED
    )
    return [game for game in db.session.scalars(query) if game.date < game.venue.tonight(now)]


def _games(venues: Collection[Venue] | None) -> Select[Game]:
    query = select(Game).order_by(Game.date, Game.number, Game.time, Game.venue_id)
    if venues is None:
        return query
    return query.where(Game.venue_id.in_([venue.id for venue in venues]))
