"""The games that a host has before them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select

from core.accounts.models import Account
from core.database import db
from core.profile import the_league
from league.calendar.agenda import Progress, State, progress_of
from venues.calendar.games import HAS_RESULT
from venues.calendar.models import Game
from venues.calendar.schedule import games_between, games_tonight, missing_results
from venues.floor.unfinished import games_going_on
from venues.results.models import Revision
from venues.staff import live_covers, venues_of
from venues.venue import Venue

_AHEAD = timedelta(weeks=5)
_MOST_AHEAD = 6
_ORDER = {State.REPORTED: 1, State.VOID: 2, State.CANCELLED: 2}


@dataclass(frozen=True)
class Agenda:
    tonight: list[Progress]  # what still needs a result comes first
    missing: list[Game]
    correctable: list[tuple[Game, datetime]]  # each with the end of its time for corrections
    coming: list[Game]
    has_venues: bool


def agenda_of(account: Account, now: datetime) -> Agenda:
    own, covers = set(venues_of(account)), live_covers(account, now)
    nights = {(cover.venue_id, cover.night) for cover in covers}
    venues = own | {cover.venue for cover in covers}

    def mine(game: Game) -> bool:
        return game.venue in own or (game.venue_id, game.date) in nights

    going_on = games_going_on(now, [venue.id for venue in venues])
    tonight = list(filter(mine, dict.fromkeys(going_on + games_tonight(now, venues))))
    today = the_league().today(now)
    near = games_between(today - timedelta(days=1), today + _AHEAD, venues)
    coming = [game for game in near if mine(game) and game.date > game.venue.tonight(now)]
    return Agenda(
        tonight=sorted(
            progress_of(tonight, now).values(), key=lambda each: _ORDER.get(each.state, 0)
        ),
        missing=[game for game in reversed(missing_results(now, venues)) if mine(game)],
        correctable=[
            (game, ends)
            for game, ends in _correctable(venues, now)
            if mine(game) and game not in tonight
        ],
        coming=coming[:_MOST_AHEAD],
        has_venues=bool(venues),
    )


def _correctable(venues: Collection[Venue], now: datetime) -> list[tuple[Game, datetime]]:
    allowed = timedelta(hours=the_league().correction_hours)
    first = select(Revision.game_id, Revision.saved_at).where(
        Revision.number == 1,
        Revision.saved_at > now - allowed,
        Revision.account_id.is_not(None),  # history that was just imported is nobody's to correct
    )
    reported = first.subquery()
    query = (
        select(Game, reported.c.saved_at)
        .join(reported, reported.c.game_id == Game.id)
        .where(Game.venue_id.in_([venue.id for venue in venues]), HAS_RESULT)
        .order_by(Game.date.desc(), Game.number.desc())
    )
    return [(game, saved_at + allowed) for game, saved_at in db.session.execute(query)]
