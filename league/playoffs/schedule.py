"""When playoffs are played, for lists of several."""

from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import joinedload

from core.database import db
from league.playoffs.models import Flight, Playoff
from venues.calendar.models import Game


def flights_among(games: Iterable[Game]) -> list[Flight]:
    ids = [game.id for game in games if game.playoff]
    query = select(Flight).where(Flight.game_id.in_(ids)).order_by(Flight.id)
    loaded = query.options(joinedload(Flight.playoff).selectinload(Playoff.flights))
    return list(db.session.scalars(loaded)) if ids else []
