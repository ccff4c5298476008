"""Games in a period at a rate each: what venues owe, and what hosts are owed."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, case, func, select

from core.accounts.models import Account
from core.database import db
from league.reports.hosts import hosted
from league.reports.periods import Period, played
from league.reports.plan import Party, Rates
from venues.calendar.models import Game
from venues.venue import Venue, all_venues


@dataclass(frozen=True)
class Line:
    party: Party | None  # none for the games whose host is not known
    games: int
    rate: int | None  # in cents
    assumed: int = 0  # of a host's games, those that they neither reported nor covered

    @property
    def cents(self) -> int | None:
        return None if self.rate is None else self.games * self.rate


def venue_lines(period: Period) -> list[Line]:
    query = played(period, Game.venue_id, func.count()).group_by(Game.venue_id)
    games, rates = {row[0]: row[1] for row in db.session.execute(query)}, Rates(Venue)
    venues = (venue for venue in all_venues(archived_too=True) if venue.id in games)
    return [Line(venue, games[venue.id], rates.of(venue)) for venue in venues]


def host_lines(period: Period) -> list[Line]:
    games, rates = hosted(period), Rates(Account)
    assumed = func.sum(case((games.c.basis == "regular", 1), else_=0))
    query = select(Account, func.count(), assumed).select_from(games)
    query = query.outerjoin(Account, Account.id == games.c.host_id).group_by(Account.id)
    rows = db.session.execute(query.order_by(func.lower(Account.name).nulls_last(), Account.id))
    return [Line(host, n, rates.of(host) if host else None, guessed) for host, n, guessed in rows]


def games_behind(period: Period, party: Party | None) -> Select[*tuple[Any, ...]]:
    """(game, host, basis) for each game on one line."""
    games = hosted(period)
    query = select(Game, Account, games.c.basis).select_from(games)
    query = query.join(Game, Game.id == games.c.game_id)
    query = query.outerjoin(Account, Account.id == games.c.host_id)
    theirs = (Game.venue_id if isinstance(party, Venue) else games.c.host_id) == (
        party and party.id
    )
    return query.where(theirs).order_by(Game.date, Game.venue_id, Game.number)
