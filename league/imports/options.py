from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Options:
    """What the person says about a file, where the file does not say it."""

    venue: str | None = None
    night: date | None = None
    date_order: str | None = None
    decimal_mark: str | None = None
    encoding: str | None = None
