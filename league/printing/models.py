from datetime import datetime

from sqlalchemy.orm import Mapped

from core.database import NEVER_REUSE_IDS, Model


class PrintRun(Model):
    __tablename__ = "print_runs"
    __table_args__ = NEVER_REUSE_IDS

    asked_at: Mapped[datetime]
