from datetime import datetime

from sqlalchemy.orm import Mapped

from core.database import NEVER_REUSE_IDS, Model


class ImportRun(Model):
    __tablename__ = "import_runs"
    __table_args__ = NEVER_REUSE_IDS

    made_at: Mapped[datetime]
