from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey, Index, LargeBinary
from sqlalchemy.orm import Mapped, mapped_column

from core.database import NEVER_REUSE_IDS, Model


class State(StrEnum):
    WAITING = "waiting"
    SENT = "sent"
    FAILED = "failed"  # for good
    DROPPED = "dropped"  # overtaken before it could be sent


class Mail(Model):
    """One message to one address."""

    __tablename__ = "mails"
    __table_args__ = (
        Index(None, "state", "next_try_at"),
        Index(None, "kind", "about_id"),
        NEVER_REUSE_IDS,
    )

    key: Mapped[str] = mapped_column(unique=True)  # so that nothing is queued twice
    kind: Mapped[str]
    about_id: Mapped[int | None]  # of the record that its kind is about: a seat, a game
    address: Mapped[str]
    name: Mapped[str]
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)
    account_id: Mapped[int | None] = mapped_column(ForeignKey("accounts.id"))
    subject: Mapped[str]
    text: Mapped[str] = mapped_column(deferred=True)
    html: Mapped[str] = mapped_column(deferred=True)
    unsubscribe_url: Mapped[str | None]
    attachment_name: Mapped[str | None]
    attachment: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)  # a PDF

    queued_at: Mapped[datetime]
    expires_at: Mapped[datetime]  # after which it is dropped, not sent late
    state: Mapped[str] = mapped_column(default=State.WAITING)
    tries: Mapped[int] = mapped_column(default=0)
    next_try_at: Mapped[datetime]
    settled_at: Mapped[datetime | None]  # when it was sent, failed or dropped
    error: Mapped[str] = mapped_column(default="")  # of the last try
