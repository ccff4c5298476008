"""House rules as TOML: whole, or as an override of other rules. And the presets."""

import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from importlib.resources import files
from typing import Any

import tomli_w

from venues.house_rules.rules import HouseRules

PRESETS = ("bar-league", "tavern", "home-league", "casino", "festival")


def preset(name: str) -> HouseRules:
    return parse((files("venues.house_rules") / "presets" / f"{name}.toml").read_text("utf-8"))


@lru_cache(maxsize=64)
def parse(whole: str, *overrides: str) -> HouseRules:
    data = _read(whole)
    for override in overrides:
        data = _overlay(data, _read(override))
    return HouseRules.model_validate(data)


def dump(rules: HouseRules) -> str:
    return tomli_w.dumps({"format": rules.format, **rules.model_dump(exclude_defaults=True)})


def dump_override(rules: HouseRules, inherited: HouseRules) -> str:
    """Only what differs, so that the rest follows later changes. Empty if nothing does."""
    return tomli_w.dumps(_difference(rules.model_dump(), inherited.model_dump()))


def amended(rules: HouseRules, **sections: Any) -> HouseRules:
    """Such as `amended(rules, entry={"late_levels": 3})`. Raises `ValidationError`."""
    return HouseRules.model_validate(_overlay(rules.model_dump(), sections))


def _read(text: str) -> dict[str, Any]:
    return tomllib.loads(text, parse_float=Decimal)


def _overlay(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        merged[key] = _overlay(under.get(key, {}), value) if isinstance(value, dict) else value
    return merged


def _difference(mine: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _difference(value, theirs[key]) if isinstance(value, dict) else value
        for key, value in mine.items()
        if value != theirs[key]
    }
