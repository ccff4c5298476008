"""Two people edited one record at once: whose change is which."""

import zlib
from dataclasses import dataclass

import wtforms


@dataclass(frozen=True)
class Difference:
    """A field that the other person changed."""

    label: str
    theirs: str
    yours: str | None  # none if this person left it alone


def fingerprint(form: wtforms.Form) -> str:
    """A form carries this, to tell later which of its fields were touched."""
    return " ".join(_mark(field) for field in form if not field.flags.hidden)


def merge(form: wtforms.Form, stored: wtforms.Form, opened_as: str) -> list[Difference]:
    """Put their changes into the fields that this person left alone, and list them all."""
    original = set(opened_as.split())
    differences = []
    for mine in (field for field in form if not field.flags.hidden):
        theirs = stored[mine.short_name]
        if _mark(theirs) in original or _mark(theirs) == _mark(mine):
            continue
        touched = _mark(mine) not in original
        yours = _in_words(mine) if touched else None
        differences.append(Difference(str(mine.label.text), _in_words(theirs), yours))
        if not touched:
            mine.data, mine.raw_data = theirs.data, None
    return differences


def _mark(field: wtforms.Field) -> str:
    return f"{zlib.crc32(f'{field.short_name}={_in_words(field)}'.encode(errors='replace')):x}"


def _in_words(field: wtforms.Field) -> str:
    if isinstance(field, wtforms.BooleanField):
        return "yes" if field.data else "no"
    if isinstance(field, wtforms.SelectField):
        return ", ".join(str(choice[1]) for choice in field.iter_choices() if choice[2])
    return "" if field.data is None else str(getattr(field.data, "name", field.data))
