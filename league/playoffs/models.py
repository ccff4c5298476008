from datetime import datetime
from decimal import Decimal

from sqlalchemy import BigInteger, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.database import NEVER_REUSE_IDS, Editable, Model
from league.seasons.models import Group, Season
from venues.players.models import Player
from venues.venue import Venue

_OWNED = "all, delete-orphan"


class Playoff(Editable):
    __tablename__ = "playoffs"
    __table_args__ = NEVER_REUSE_IDS

    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id"), index=True)
    group_id: Mapped[int | None] = mapped_column(ForeignKey("groups.id"))  # none: the ungrouped
    name: Mapped[str]
    seeded_at: Mapped[datetime | None]

    season: Mapped[Season] = relationship()
    group: Mapped[Group | None] = relationship()
    seats: Mapped[list["Seat"]] = relationship(order_by="Seat.seed", cascade=_OWNED)
    passed_over: Mapped[list["PassedOver"]] = relationship(order_by="PassedOver.id", cascade=_OWNED)


class Seat(Model):
    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("playoff_id", "player_id"),)

    playoff_id: Mapped[int] = mapped_column(ForeignKey("playoffs.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    seed: Mapped[int]
    chips: Mapped[int] = mapped_column(BigInteger)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
    qualifications: Mapped[list["Qualification"]] = relationship(
        order_by="Qualification.id", lazy="selectin", cascade=_OWNED
    )  # best first


class _OnBoard(Model):
    """Where a player stood at the seeding. It names the board, which a rescoring replaces."""

    __abstract__ = True

    board_slug: Mapped[str]
    venue_id: Mapped[int | None] = mapped_column(ForeignKey("venues.id"))
    weekday: Mapped[int | None]
    rank: Mapped[int]
    points: Mapped[Decimal]


class Qualification(_OnBoard):
    """One reason for a seat."""

    __tablename__ = "qualifications"

    seat_id: Mapped[int] = mapped_column(ForeignKey("seats.id"), index=True)
    reason: Mapped[str]
    wins: Mapped[int]

    venue: Mapped[Venue | None] = relationship()


class PassedOver(_OnBoard):
    """Someone who would have had a seat, but was not eligible."""

    __tablename__ = "passed_over"

    playoff_id: Mapped[int] = mapped_column(ForeignKey("playoffs.id"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    why: Mapped[str]  # a ban and an age are private: see `eligibility.public_reason`

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)
    venue: Mapped[Venue | None] = relationship()
