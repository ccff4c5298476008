"""Writes games as an iCalendar feed, for a phone's calendar to subscribe to."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event, Timezone
from sqlalchemy import ColumnElement, Select, func, select

from core.database import db
from core.names import tidy
from core.profile import the_league
from core.tokens import digest
from league.playoffs.models import Flight
from league.playoffs.queries import playoffs_at
from league.playoffs.stages import stages_from
from league.playoffs.timetable import flights_among
from league.seasons.coverage import seasons_at
from league.services.site import path_to, site_url
from league.services.tasks.elsewhere import off_the_web_process
from venues.game import Game
from venues.venue import Venue

MOST_GAMES_IN_A_REQUEST = 1500  # each takes 4 KB of memory
_BACK = timedelta(weeks=2)
_LEAGUE_AHEAD = timedelta(weeks=6)  # forty bars would otherwise bury a calendar
_LASTS = timedelta(hours=2)  # games have no end time, and a calendar wants one
_PLAYOFF_LASTS = timedelta(hours=4)
_REFRESH = timedelta(hours=1)


def venue_calendar(venue: Venue, now: datetime) -> bytes:
    """Writes a venue's games, and the playoffs that its standings lead to, wherever played."""
    ahead = [
        each
        for season in seasons_at(venue)
        for first in playoffs_at(season, venue)
        for each in stages_from(first)
    ]
    flights = select(Flight.game_id).where(Flight.playoff_id.in_([each.id for each in ahead]))
    games = _games(now, (Game.venue_id == venue.id) | Game.id.in_(flights))
    return _as_calendar(f"{the_league().name} at {venue.name}", games, now)


def league_calendar(now: datetime) -> bytes:
    """Writes every venue's games. A long calendar stays off the web process."""
    count = select(func.count()).select_from(_league_games(now).subquery())
    if db.session.execute(count).scalar_one() > MOST_GAMES_IN_A_REQUEST:
        return off_the_web_process(_league_calendar, now)
    return _league_calendar(now)


def _league_calendar(now: datetime) -> bytes:
    return _as_calendar(the_league().name, _league_games(now), now)


def _league_games(now: datetime) -> Select[Game]:
    return _games(now, Game.playoff | (Game.date <= the_league().today(now) + _LEAGUE_AHEAD))


def _as_calendar(name: str, query: Select[Game], now: datetime) -> bytes:
    games = db.session.scalars(query.order_by(Game.date, Game.venue_id, Game.number)).all()
    feed = Calendar()
    feed.add("prodid", "-//Barleague//Games//EN")
    feed.add("version", "2.0")
    feed.add("method", "PUBLISH")
    for label in ("name", "x-wr-calname"):
        feed.add(label, tidy(name))  # the library would not escape a line break here
    feed.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    # Not the site's address, which may change. The digest gives nothing of the key away.
    league = digest(f"calendar {the_league().secret_key}")[:16]
    flights = {flight.game: flight for flight in flights_among(games)}
    site = site_url()
    for game in games:
        event = _event(game, flights.get(game))
        event.add("uid", f"game-{game.id}-{league}@barleague")
        event.add("dtstamp", now)
        if site:
            event.add("url", site + path_to("public.games.show", game=game))
        feed.add_component(event)
    if games:
        margin = timedelta(days=2)
        first, last = games[0].date - margin, games[-1].date + margin
        feed.add_missing_timezones(first_date=first, last_date=last)
        # The library adds them in a set's order, which differs from one process to the next.
        feed.subcomponents.sort(key=lambda part: (part.name == "VEVENT", part.get("tzid", "")))
    else:  # RFC 5545 wants at least one component, and this is one that no calendar shows
        today = the_league().today(now)
        zone = ZoneInfo(the_league().timezone)
        feed.add_component(Timezone.from_tzinfo(zone, zone.key, today, today + _LEAGUE_AHEAD))
    return bytes(feed.to_ical())


def _games(now: datetime, wanted: ColumnElement[bool]) -> Select[Game]:
    """Selects recent and coming games that have a time. Cancelled ones stay, marked as such."""
    recent = Game.date >= the_league().today(now) - _BACK
    return select(Game).where(wanted, recent, Game.time.is_not(None))


def _event(game: Game, flight: Flight | None) -> Event:
    venue = game.venue
    title = flight.title if flight else f"{game.title or 'Poker'} at {venue.name}"
    event = Event()
    # Some calendars show a cancelled event like any other.
    event.add("summary", f"Cancelled: {title}" if game.cancelled else title)
    event.add("status", "CANCELLED" if game.cancelled else "CONFIRMED")
    event.add("dtstart", game.starts_at)
    event.add("duration", _PLAYOFF_LASTS if flight else _LASTS)
    event.add("sequence", game.version - 1)
    here = ", ".join(filter(None, (venue.name, venue.address)))
    event.add("location", flight.place if flight else here)
    event.add("transp", "TRANSPARENT")  # subscribing does not make anyone busy
    if game.cancelled and game.cancel_reason:
        event.add("description", game.cancel_reason)
    elif flight:
        event.add("description", "For those who have qualified.")
    return event
