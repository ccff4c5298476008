from datetime import date, datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.database import NEVER_REUSE_IDS, Editable
from league.playoffs.models import Flight, Playoff
from venues.players.models import Player


class Prize(Editable):
    """What one place in a playoff wins. Each flight gives it."""

    __tablename__ = "prizes"
    __table_args__ = NEVER_REUSE_IDS

    playoff_id: Mapped[int] = mapped_column(
        ForeignKey("playoffs.id", ondelete="CASCADE"), index=True
    )
    place: Mapped[int]
    title: Mapped[str]
    valid_days: Mapped[int | None]  # to collect it in

    playoff: Mapped[Playoff] = relationship()


class Award(Editable):
    """A prize in one player's name. Passing it on voids this, and makes another."""

    __tablename__ = "awards"
    __table_args__ = NEVER_REUSE_IDS

    prize_id: Mapped[int] = mapped_column(ForeignKey("prizes.id"), index=True)
    flight_id: Mapped[int] = mapped_column(ForeignKey("flights.id"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    voucher: Mapped[str] = mapped_column(unique=True)  # its number; private
    awarded_at: Mapped[datetime]
    expires_on: Mapped[date | None]  # its last day
    collected_at: Mapped[datetime | None]
    voided_at: Mapped[datetime | None]
    void_reason: Mapped[str] = mapped_column(default="")

    prize: Mapped[Prize] = relationship(lazy="joined", innerjoin=True)
    flight: Mapped[Flight] = relationship()
    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
