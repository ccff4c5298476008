"""Seats that a correction took the reason from after their players had been invited."""

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.playoffs.models import Answer, Playoff, Qualification, Seat

HELD = Seat.answer.in_((Answer.OPEN, Answer.ACCEPTED))
_KEPT = select(Qualification.seat_id).where(Qualification.reason == "kept")  # seldom any
UNDECIDED = HELD & Seat.id.in_(_KEPT) & ~Seat.left_standing


def undecided_seats(playoff: Playoff) -> list[Seat]:
    """Those that the office has neither struck nor left."""
    query = select(Seat).where(Seat.playoff_id == playoff.id, UNDECIDED)
    return list(db.session.scalars(query.order_by(Seat.seed)))


@operation
def leave_seat(by: Actor, seat: Seat) -> None:
    if seat not in undecided_seats(seat.playoff):
        raise Refusal(f"The seat of {seat.player.name} awaits no decision.")
    seat.left_standing = True
    audit.record(by, "decided to leave", seat)
