from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from core.database import NEVER_REUSE_IDS, Editable


class AddressRequest(Editable):
    __tablename__ = "address_requests"
    __table_args__ = NEVER_REUSE_IDS

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    venue_id: Mapped[int] = mapped_column(ForeignKey("venues.id"), index=True)
    email: Mapped[str]
    asked_at: Mapped[datetime]
