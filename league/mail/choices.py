"""Which mail each player wants."""

from typing import Literal

from sqlalchemy import CheckConstraint, ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.database import Editable, db
from venues.players.models import Player

Topic = Literal["playoffs", "news", "standings", "cancellations"]
_UNASKED: tuple[Topic, ...] = ("playoffs", "news")


class MailChoices(Editable):
    """A player with none gets invitations and the office's news, and nothing else."""

    __tablename__ = "mail_choices"
    __table_args__ = (CheckConstraint("standings IN ('never', 'game', 'week')", name="standings"),)

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), unique=True)
    playoffs: Mapped[bool] = mapped_column(default=True)
    news: Mapped[bool] = mapped_column(default=True)
    standings: Mapped[str] = mapped_column(default="never")  # or after each game, or each week
    cancellations: Mapped[bool] = mapped_column(default=False)

    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


def choices_of(player: Player) -> MailChoices | None:
    return db.session.scalar(select(MailChoices).filter_by(player_id=player.id))


def wants(player: Player, topic: Topic) -> bool:
    """Whether mail on this topic can go to them."""
    if not player.email:
        return False
    choices = choices_of(player)
    if choices is None:
        return topic in _UNASKED
    return choices.standings != "never" if topic == "standings" else getattr(choices, topic)
