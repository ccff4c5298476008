from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import ForeignKey, LargeBinary
from sqlalchemy.orm import Mapped, mapped_column, relationship

from core.database import NEVER_REUSE_IDS, Model
from league.playoffs.models import Flight, Playoff
from league.seasons.models import Season

SILENCE = timedelta(seconds=45)  # longer than a wait for the write lock


class State(StrEnum):
    WAITING = "waiting"  # for a process to claim it
    MAKING = "making"
    READY = "ready"
    FAILED = "failed"
    NO_PANGO = "no_pango"
    STOPPED = "stopped"  # never stored: the process that could have said so is gone


class PrintRun(Model):
    """Many sheets on their way to one PDF. One process makes it, and any can show and serve it."""

    __tablename__ = "print_runs"
    __table_args__ = NEVER_REUSE_IDS

    kind: Mapped[str]  # see `batches.KINDS`
    title: Mapped[str]
    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id", ondelete="CASCADE"))
    playoff_id: Mapped[int | None] = mapped_column(ForeignKey("playoffs.id", ondelete="CASCADE"))
    flight_id: Mapped[int | None] = mapped_column(ForeignKey("flights.id", ondelete="CASCADE"))
    both_sides: Mapped[bool]
    asked_at: Mapped[datetime]

    heard_at: Mapped[datetime]  # from its maker, who reports each second
    state: Mapped[str] = mapped_column(default=State.WAITING)
    done: Mapped[int] = mapped_column(default=0)
    total: Mapped[int] = mapped_column(default=0)  # 0 until the sheets are counted
    problem: Mapped[str] = mapped_column(default="")
    document: Mapped[bytes | None] = mapped_column(LargeBinary, deferred=True)

    season: Mapped[Season] = relationship()
    playoff: Mapped[Playoff | None] = relationship()
    flight: Mapped[Flight | None] = relationship()

    def state_at(self, now: datetime) -> State:
        """To someone who is watching, a run that waits is being made."""
        if self.state not in (State.WAITING, State.MAKING):
            return State(self.state)
        return State.STOPPED if now - self.heard_at > SILENCE else State.MAKING
