"""Making a seeded field public."""

from core import audit
from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.playoffs.invitations import send_invitations
from league.playoffs.models import Playoff


@operation
def announce_playoff(by: Actor, playoff: Playoff) -> None:
    if playoff.seeded_at is None:
        raise Refusal(f"{playoff.name} has no field yet.")
    if playoff.announced_at:
        raise Refusal(f"{playoff.name} is already announced.")
    audit.change(by, "announced", playoff, {"announced_at": by.now})
    send_invitations(by, playoff)
