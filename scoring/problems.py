"""What is wrong with a set of rules, in words for someone who is not a programmer."""

from dataclasses import dataclass
from difflib import get_close_matches

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scoring.rules import (
    Band,
    Contradiction,
    Counting,
    PlayoffRules,
    PointsRules,
    RankBand,
    Rules,
    SeasonRules,
    Section,
)

_SECTIONS: dict[str, type[Section]] = {
    "": Rules,
    "points": PointsRules,
    "season": SeasonRules,
    "playoffs": PlayoffRules,
    "points.bands": Band,
    "season.league_board": Counting,
    "season.group_boards": Counting,
    "playoffs.chips_by_rank": RankBand,
}

# By the start of pydantic's error type.
_MESSAGES = {
    "bool": "Must be true or false.",
    "decimal": "Must be a number.",
    "finite_number": "Must be an ordinary number.",
    "greater_than_equal": "Must be at least {ge:,}.",
    "int": "Must be a whole number.",
    "less_than_equal": "Must be at most {le:,}.",
    "literal": "Must be {expected}.",
    "missing": "This is missing.",
    "model": "Must be a section with keys of its own.",
    "string": "Must be text in quotation marks.",
    "too_long": "Must have at most {max_length:,} items.",
    "tuple": "Must be a list in square brackets.",
    "value_error": "{error}",
}


@dataclass(frozen=True, slots=True)
class Problem:
    key: str  # Such as "points.places". Empty where the whole file is at fault.
    message: str

    def __str__(self) -> str:
        return f"{self.key}: {self.message}" if self.key else self.message


def problems_in(error: ValidationError) -> list[Problem]:
    return [_problem(details) for details in error.errors()]


def _problem(details: ErrorDetails) -> Problem:
    path = [part for part in details["loc"] if isinstance(part, str)]
    items = [f"Item {part + 1}: " for part in details["loc"] if isinstance(part, int)]
    context = details.get("ctx", {})
    if isinstance(cause := context.get("error"), Contradiction):
        path.append(cause.key)

    if details["type"] == "extra_forbidden":
        message = _unknown_key(".".join(path[:-1]), path[-1])
    else:
        known = (text for kind, text in _MESSAGES.items() if details["type"].startswith(kind))
        message = next(known, "This is not allowed here.").format_map(context)
    return Problem(".".join(path), "".join(items[:1]) + message)


def _unknown_key(section: str, key: str) -> str:
    for name, model in _SECTIONS.items():
        if key in model.model_fields:
            home = f"under [{name}]" if name else "at the top of the file"
            return f'Unknown key here. "{key}" belongs {home}.'
    [nearest] = get_close_matches(key.lower(), _SECTIONS[section].model_fields, n=1, cutoff=0)
    return f'Unknown key. Did you mean "{nearest}"?'
