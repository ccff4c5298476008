"""Inviting a field, and each player's answer."""

from core import audit
from core.audit import Actor
from core.database import operation
from league.playoffs.models import Answer, Playoff, Seat


@operation
def send_invitations(by: Actor, playoff: Playoff) -> None:
    """To each seat that has had none."""
    for seat in playoff.field:
        if seat.invited_at is None:
            seat.invited_at = by.now


@operation
def take_seat_away(by: Actor, seat: Seat) -> None:
    audit.change(by, "took away", seat, {"answer": Answer.STRUCK})


@operation
def give_back_seat(by: Actor, seat: Seat) -> None:
    """To someone who declined, did not answer or was struck. They are invited afresh."""
    audit.change(by, "gave back", seat, {"answer": Answer.OPEN})
    seat.refilled_at = None
