"""Form fields that say what is wrong in plain words. Each is required unless told otherwise."""

from league.web.fields.choices import Choice, Record, Records, RequiredRecord, Timezone
from league.web.fields.parsed import Day, Figure, Hour, PlayerName, WholeNumber
from league.web.fields.text import Email, Line, Paragraphs, Password

__all__ = [
    "Choice",
    "Day",
    "Email",
    "Figure",
    "Hour",
    "Line",
    "Paragraphs",
    "Password",
    "PlayerName",
    "Record",
    "Records",
    "RequiredRecord",
    "Timezone",
    "WholeNumber",
]
