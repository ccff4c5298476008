"""Rules as TOML: reading, writing, and the presets."""

import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

import tomli_w
from pydantic import ValidationError

from scoring.problems import Problem, problems_in
from scoring.rules import FORMAT, Rules

__all__ = [
    "PRESETS",
    "Problem",
    "RulesError",
    "dump_rules",
    "parse_rules",
    "preset",
    "rules_from_data",
]

PRESETS: tuple[str, ...] = ("bar-league", "home-league")

_PROBLEMS_SHOWN = 5


class RulesError(ValueError):
    """Rules that cannot be used, with each thing that is wrong with them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        shown = " ".join(map(str, self.problems[:_PROBLEMS_SHOWN]))
        hidden = len(self.problems) - _PROBLEMS_SHOWN
        return f"{shown} And {hidden} more." if hidden > 0 else shown


def parse_rules(text: str) -> Rules:
    """Read a rules file, or raise `RulesError`. A formula must parse, but is not tried."""
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"), parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise RulesError([Problem("", f"The rules are not valid TOML: {error}.")]) from None
    except (ArithmeticError, RecursionError, ValueError):
        raise RulesError([Problem("", "The rules have a value too large to read.")]) from None
    return rules_from_data(data)


def rules_from_data(data: Mapping[str, Any]) -> Rules:
    # First, because a newer format's keys would only be reported as misspellings.
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        message = (
            f"These rules are in format {version}, and this version of Barleague reads "
            f"format {FORMAT}. Upgrade Barleague to use them."
        )
        raise RulesError([Problem("format", message)])
    try:
        return Rules.model_validate(data)
    except ValidationError as error:
        raise RulesError(problems_in(error)) from None


def dump_rules(rules: Rules) -> str:
    """The shortest file that reads back as these rules."""
    return tomli_w.dumps({"format": FORMAT, **_tidy(rules.model_dump(exclude_defaults=True))})


def _tidy(value: Any) -> Any:
    """Write whole numbers as 100, where TOML would have 100.0."""
    match value:
        case dict():
            return {key: _tidy(item) for key, item in value.items()}
        case tuple():
            return [_tidy(item) for item in value]
        case Decimal() if value == int(value):
            return int(value)
        case _:
            return value


@cache
def preset(name: str) -> Rules:
    """The rules of a preset, such as "bar-league", or raise `RulesError`."""
    if name not in PRESETS:
        message = f'There is no preset "{name}". The presets are {", ".join(PRESETS)}.'
        raise RulesError([Problem("", message)])
    return parse_rules((files("scoring") / "presets" / f"{name}.toml").read_text("utf-8"))
