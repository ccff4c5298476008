"""The public calendar: which venues play tonight and next."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import exists, func, select, union

from core.database import db
from venues.calendar.schedule import games_between, games_going_on, next_games
from venues.floor.log import FloorEvent, floor_of
from venues.game import Game
from venues.results.revisions import HAS_RESULT
from venues.venue import Venue, all_venues

_WEEK = timedelta(weeks=1)
_SOON = timedelta(weeks=5)
_LONGEST_EVENT = timedelta(weeks=8)
_MOST_A_NIGHT = 8
_WIDEST_ZONE_GAP = timedelta(days=2)


@dataclass(frozen=True)
class VenueNight:
    venue: Venue
    day: date
    games: list[Game] = field(default_factory=list)
    moved_away: list[Game] = field(default_factory=list)  # to another night

    @property
    def cancelled(self) -> bool:
        return all(game.cancelled for game in self.games)


def as_nights(games: Iterable[Game], moved: Iterable[Game] = ()) -> list[VenueNight]:
    """Group games by venue and date. Each of `moved` is listed on the night that it left."""
    nights: dict[tuple[Venue, date], VenueNight] = {}

    def night(venue: Venue, day: date) -> VenueNight:
        return nights.setdefault((venue, day), VenueNight(venue, day))

    for game in games:
        night(game.venue, game.date).games.append(game)
    for game in moved:
        night(game.venue, game.moved_from or game.date).moved_away.append(game)
    return sorted((e for e in nights.values() if not e.venue.archived), key=lambda each: each.day)


def moved_from(first: date, last: date, venue: Venue | None = None) -> list[Game]:
    """List the ordinary games that have moved away from these nights."""
    left = Game.moved_from.between(first, last) & (Game.moved_from != Game.date) & ~Game.playoff
    query = select(Game).where(left).order_by(Game.date, Game.number)
    return list(db.session.scalars(query.filter_by(venue_id=venue.id) if venue else query))


def moved_from_tonight(now: datetime) -> list[Game]:
    near = moved_from(now.date() - _WIDEST_ZONE_GAP, now.date() + _WIDEST_ZONE_GAP)
    return [game for game in near if game.moved_from == game.venue.tonight(now)]


def coming_week(now: datetime) -> dict[date, list[Venue]]:
    """Map each day to the venues that anyone can come to, from each one's tonight to six days on.

    A night that is cancelled or moved is among them.
    """
    first, last = now.date() - _WIDEST_ZONE_GAP, now.date() + _WEEK + _WIDEST_ZONE_GAP
    held = [
        select(Game.venue_id, day).where(day.between(first, last), ~Game.playoff)
        for day in (Game.date, Game.moved_from)
    ]
    dates = defaultdict[int, list[date]](list)
    for row in db.session.connection().execute(union(*held)).all():
        dates[row.venue_id].append(row.date)
    week = defaultdict[date, list[Venue]](list)
    for venue in all_venues():
        tonight = venue.tonight(now)
        for day in (each for each in dates[venue.id] if tonight <= each < tonight + _WEEK):
            week[day].append(venue)
    return dict(sorted(week.items()))


def nights_on(days: Mapping[date, Collection[Venue]]) -> list[VenueNight]:
    """Load the nights of these days at these venues, without any playoff."""
    if not days:
        return []
    wanted = {(venue, day) for day, venues in days.items() for venue in venues}
    games = games_between(min(days), max(days), {venue for venue, _ in wanted})
    nights = as_nights((e for e in games if not e.playoff), moved_from(min(days), max(days)))
    return [each for each in nights if (each.venue, each.day) in wanted]


def nights_at(venue: Venue, now: datetime, count: int) -> list[VenueNight]:
    """List a venue's next nights, including those that are cancelled or moved."""
    games = next_games(venue, now, count * _MOST_A_NIGHT)
    return as_nights(games, moved_from(venue.tonight(now), date.max, venue))[:count]


class LongEvent(NamedTuple):
    """A game of several days whose first day has ended."""

    game: Game
    day: int  # being played or, overnight, to come
    playing: bool


def long_events(now: datetime, venue: Venue | None = None) -> list[LongEvent]:
    # By date first, so that the front page never reads through the league's history.
    lately = Game.date.between(now.date() - _LONGEST_EVENT, now.date())
    opened = exists().where(FloorEvent.game_id == Game.id)
    where = select(Game.venue_id).where(lately, opened, ~HAS_RESULT)
    ids = set(db.session.scalars(where.filter_by(venue_id=venue.id) if venue else where))
    floors = ((game, floor_of(game)) for game in (games_going_on(now, ids) if ids else ()))
    return [
        LongEvent(game, floor.day + floor.overnight, not floor.overnight)
        for game, floor in floors
        if floor
    ]


def next_night(now: datetime) -> list[VenueNight]:
    """List the venues' nights on the first date after tonight on which any plays."""
    after = now.date() - _WIDEST_ZONE_GAP
    first = select(func.min(Game.date)).join(Venue).where(~Game.cancelled, ~Venue.archived)
    while day := db.session.scalar(first.where(Game.date > after)):
        games = (game for game in games_between(day, day) if day > game.venue.tonight(now))
        nights = as_nights(games, moved_from(day, day))
        if not all(night.cancelled for night in nights):
            return nights
        after = day
    return []


def next_night_at(venues: Collection[Venue], now: datetime) -> dict[Venue, VenueNight]:
    """Find the next night of each of these venues that plays in the coming weeks."""
    games = games_between(now.date() - _WIDEST_ZONE_GAP, now.date() + _SOON, venues)
    coming = (g for g in games if not g.cancelled and g.date >= g.venue.tonight(now))
    return {night.venue: night for night in reversed(as_nights(coming))}
