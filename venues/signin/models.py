"""The records of sign-ins and reservations."""

from datetime import date, datetime

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.database import NEVER_REUSE_IDS, Model
from venues.game import Game
from venues.players.models import Player


class Entry(Model):
    """A player's sign-in. Ids are the order of arrival."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("game_id", "player_id"), NEVER_REUSE_IDS)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    waiting: Mapped[bool]
    signed_in_at: Mapped[datetime]
    id_age: Mapped[int | None]  # if ID was seen at this door, the age that it had to show
    consented: Mapped[bool] = mapped_column(default=False, server_default="0")  # to be filmed
    entered_as: Mapped[int | None]  # their number in the floor's log, if a split has changed it
    # The bonus chips ticked at the door, by name. Once they are seated, the floor's log counts.
    bonuses: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class Reservation(Model):
    """A seat held for someone who has not come yet. Signing in uses it up."""

    __tablename__ = "reservations"
    __table_args__ = (UniqueConstraint("game_id", "player_id"), NEVER_REUSE_IDS)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    made_at: Mapped[datetime]

    game: Mapped[Game] = relationship()
    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class LostPlace(Model):
    """A reservation or waiting-list place that a ban or a merge took, kept for the undoing."""

    __tablename__ = "lost_places"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    night: Mapped[date]  # it is no place on another, if the game moves
    # For a place in line, what its entry held. The turn is that entry's id.
    turn: Mapped[int | None]
    signed_in_at: Mapped[datetime | None]
    id_age: Mapped[int | None]
    consented: Mapped[bool] = mapped_column(default=False)

    game: Mapped[Game] = relationship()
    player: Mapped[Player] = relationship()
