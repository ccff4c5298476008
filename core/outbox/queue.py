"""Putting mail in the outbox, and taking it back."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select, update

from core.database import db, operation
from core.outbox.models import Mail, State


def is_queued(key: str) -> bool:
    return db.session.scalar(select(Mail.id).filter_by(key=key)) is not None


@operation
def withdraw(now: datetime, kinds: Collection[str], about_id: int) -> None:
    """Drop what has not gone out yet, because the change being made has overtaken it."""
    waiting = update(Mail).where(
        Mail.kind.in_(kinds), Mail.about_id == about_id, Mail.state == State.WAITING
    )
    db.session.execute(waiting.values(state=State.DROPPED, settled_at=now))
