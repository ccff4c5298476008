"""What one line of a typed result says: `3. Ada Reyes, 2 ko, High hand`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from core.names import name_key

_PLACE = re.compile(
    r"(?:=\s*)?(?P<place>[0-9]{1,5})(?P<mark>(?:st|nd|rd|th)\b[.):,]?|\s*[.):,=])?"
    r"(?(mark)\s*|\s+)(?:[-–]\s+)?(?=\S)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"[-–•*]\s*")
_NUMBERED = re.compile(r"(?P<name>.*?)\s*\(?#\s*(?P<number>[0-9]{1,9})\)?|(?P<bare>[0-9]{1,9})")
_KNOCKOUTS = re.compile(r"([0-9]{1,5}) ?(?:kos?|knockouts?)")
# Pasted from a message. The site works the points out itself.
_POINTS = re.compile(r"[ ,:(–-]{1,3}[0-9][0-9.,]{0,9} ?(?:pts?|points?)\.?\)?$", re.IGNORECASE)
_WORDS = ("guest", "new", "unplaced")


@dataclass
class Written:
    """A line taken apart. `before`, `person` and `after` make it up again."""

    before: str = ""
    person: str = ""
    after: str = ""
    place: int | None = None
    unmarked: bool = False  # `12 Ada`, where 12 might also be her number
    tied: bool = False
    knockouts: int = 0
    words: set[str] = field(default_factory=set)
    bonuses: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        numbered = _NUMBERED.fullmatch(self.person)
        return (numbered["name"] or "") if numbered else self.person

    @property
    def number(self) -> int | None:
        numbered = _NUMBERED.fullmatch(self.person)
        return int(numbered["number"] or numbered["bare"]) if numbered else None

    @property
    def unnamed(self) -> bool:
        return self.person.casefold() in {"?", "guest"}

    def naming(self, person: str) -> str:
        return f"{self.before}{person}{self.after}"


def take_apart(text: str, bonus_labels: Collection[str]) -> Written:
    written, parts = Written(), _POINTS.sub("", text).split(",")
    labels = {name_key(label): label for label in bonus_labels}
    # From the end, and only what is known, because a name or a label may hold a comma too.
    for at in range(len(parts) - 1, 0, -1):
        tail = ",".join(parts[at:])
        if _take_extra(written, name_key(tail), labels):
            written.after = f",{tail}{written.after}"
            del parts[at:]
    rest = ",".join(parts).strip()
    if start := _PLACE.match(rest):
        written.place, written.unmarked = int(start["place"]), not start["mark"]
    elif start := re.match(r"=\s*", rest):
        written.tied = True
    else:
        start = _BULLET.match(rest)
    written.before = start[0] if start else ""
    written.person = rest.removeprefix(written.before)
    return written


def _take_extra(written: Written, extra: str, labels: dict[str, str]) -> bool:
    if extra in _WORDS:
        written.words.add(extra)
    elif knockouts := _KNOCKOUTS.fullmatch(extra):
        written.knockouts = int(knockouts[1])
    elif extra in labels:
        written.bonuses.insert(0, labels[extra])
    elif extra:
        return False
    return True
