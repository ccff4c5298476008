"""A playoff's prizes, and who has won them."""

from sqlalchemy import select

from core.database import db
from league.playoffs.models import Playoff
from league.prizes.models import Award, Prize


def prizes_of(playoff: Playoff) -> list[Prize]:
    query = select(Prize).filter_by(playoff_id=playoff.id).order_by(Prize.place, Prize.id)
    return list(db.session.scalars(query))


def awards_of(playoff: Playoff) -> list[Award]:
    """Those that stand, by flight and place."""
    query = select(Award).join(Prize).where(Prize.playoff_id == playoff.id)
    standing = query.where(Award.voided_at.is_(None))
    return list(db.session.scalars(standing.order_by(Award.flight_id, Prize.place, Award.id)))
