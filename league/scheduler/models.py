from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from core.database import Model


class Run(Model):
    """The latest try at one piece of work. Its key is the claim that makes it happen once."""

    __tablename__ = "runs"

    key: Mapped[str] = mapped_column(unique=True)
    description: Mapped[str]
    ran_at: Mapped[datetime]
    error: Mapped[str | None]  # none once it is done
