"""One field's change, from its stored values to words."""

import difflib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from typing import Any

from core.clock import long_date
from scoring.numbers import format_figure

PLAYER_FIELDS = ("player", "players")  # they hold player numbers
_LONG = 160
_DATES = {"date", "starts_on", "ends_on", "born_on", "grand_prize_on"}
_FIGURES = {"points", "multiplier"}
# The entry's action already says these: "archived", "lifted".
_SAID = {"archived", "cancelled", "closed_at", "disabled", "lifted", "logo_digest"}
_LABELS = {
    "base_url": "The site's address",
    "body": "Text",
    "born_on": "Birth date",
    "cancel_reason": "Reason given to players",
    "capacity": "Seats",
    "closing_hours": "Hours before a season closes",
    "correction_hours": "Hours for a host's corrections",
    "counts": "Counts towards the standings",
    "email": "E-mail address",
    "ends_on": "Last day",
    "every_weeks": "Weeks between nights",
    "full_names": "Shows full names",
    "grand_prize_on": "Grand prize date",
    "id_seen": "ID seen",
    "minimum_games": "Games needed to qualify",
    "resolution": "How it was settled",
    "rules_toml": "Rules",
    "starts_on": "First day",
    "timezone": "Time zone",
}


@dataclass(frozen=True)
class Change:
    label: str
    before: str = ""
    after: str = ""
    # For long text, in place of those two: each line, marked "+", "-" or " ".
    lines: tuple[tuple[str, str], ...] = ()


def describe_changes(changes: Mapping[str, list[Any]], players: Mapping[int, str]) -> list[Change]:
    described = []
    for field, (before, after) in changes.items():
        label = _LABELS.get(field) or field.replace("_", " ").capitalize()
        if isinstance(before, list) and isinstance(after, list):
            lost = _words(field, [each for each in before if each not in after], players)
            gained = _words(field, [each for each in after if each not in before], players)
            parts = ((f"{label} added", gained), (f"{label} taken off", lost))
            described += [Change(name, after=words) for name, words in parts if words]
        elif field not in _SAID:
            described.append(_change(label, *(_words(field, v, players) for v in (before, after))))
    return [change for change in described if change.before or change.after or change.lines]


def player_numbers(changes: Mapping[str, list[Any]]) -> set[int]:
    values = [value for field in PLAYER_FIELDS for value in changes.get(field, ())]
    flat = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return {each for each in flat if isinstance(each, int)}


def _change(label: str, before: str, after: str) -> Change:
    if all(len(text) <= _LONG and "\n" not in text for text in (before, after)):
        return Change(label, before, after)
    old, new = before.splitlines(), after.splitlines()
    # With every line as context, a changed setting is seen under its heading.
    marked = list(difflib.unified_diff(old, new, n=len(old), lineterm=""))[3:]
    return Change(label, lines=tuple((line[0], line[1:]) for line in marked if line[1:].strip()))


def _words(field: str, value: Any, players: Mapping[int, str]) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(_words(field, each, players) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if field in PLAYER_FIELDS:
        return players.get(value, f"#{value}")
    if field in _DATES:
        return long_date(date.fromisoformat(value))
    if field in _FIGURES:
        return format_figure(Decimal(value))
    return f"{time.fromisoformat(value):%H:%M}" if field == "time" else str(value)
