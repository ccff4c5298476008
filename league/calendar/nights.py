"""Where to play: the calendar as a player asks about it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from sqlalchemy import func, select

from core.database import db
from venues.calendar.models import Game
from venues.calendar.schedule import games_between, games_tonight
from venues.venue import Venue

_SOON = timedelta(weeks=5)
_WIDEST_ZONE_GAP = timedelta(days=2)


@dataclass(frozen=True)
class VenueNight:
    venue: Venue
    day: date
    games: list[Game]

    @property
    def cancelled(self) -> bool:
        return all(game.cancelled for game in self.games)


def as_nights(games: Iterable[Game]) -> list[VenueNight]:
    grouped = defaultdict(list)
    for game in games:
        if not game.venue.archived:
            grouped[game.venue, game.date].append(game)
    return [VenueNight(venue, day, games) for (venue, day), games in grouped.items()]


def tonight(now: datetime) -> list[VenueNight]:
    return as_nights(games_tonight(now))


def next_night(now: datetime) -> list[VenueNight]:
    """The first date after tonight on which any venue plays."""
    after = now.date() - _WIDEST_ZONE_GAP
    first = select(func.min(Game.date)).join(Venue).where(~Game.cancelled, ~Venue.archived)
    while day := db.session.scalar(first.where(Game.date > after)):
        games = (game for game in games_between(day, day) if day > game.venue.tonight(now))
        nights = as_nights(games)
        if not all(night.cancelled for night in nights):
            return nights
        after = day
    return []


def next_night_at(venues: Collection[Venue], now: datetime) -> dict[Venue, VenueNight]:
    """For those of them that play in the coming weeks."""
    games = games_between(now.date() - _WIDEST_ZONE_GAP, now.date() + _SOON, venues)
    coming = (g for g in games if not g.cancelled and g.date >= g.venue.tonight(now))
    return {night.venue: night for night in reversed(as_nights(coming))}
