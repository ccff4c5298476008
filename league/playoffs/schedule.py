"""When playoffs are played, for lists of several."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from core.database import db
from league.playoffs.finding import in_order
from league.playoffs.models import Flight, Playoff
from league.seasons.models import Season
from venues.calendar.models import Game


def flights_among(games: Iterable[Game]) -> list[Flight]:
    ids = [game.id for game in games if game.playoff]
    query = select(Flight).where(Flight.game_id.in_(ids)).order_by(Flight.id)
    loaded = query.options(joinedload(Flight.playoff).selectinload(Playoff.flights))
    return list(db.session.scalars(loaded)) if ids else []


def playoffs_with_flights(season: Season) -> list[Playoff]:
    """As `playoffs_of`, with no query for each one's dates."""
    loaded = joinedload(Playoff.group), selectinload(Playoff.flights)
    return in_order(
        db.session.scalars(select(Playoff).filter_by(season_id=season.id).options(*loaded))
    )
