"""The league's house rules, kept as TOML."""

import tomllib
from functools import lru_cache
from importlib.resources import files

import tomli_w
from sqlalchemy import CheckConstraint
from sqlalchemy.orm import Mapped

from core import audit
from core.audit import Actor
from core.database import Editable, db, operation
from venues.house_rules.rules import HouseRules


class RuleBook(Editable):
    """It has one row, or none while the league plays by the preset."""

    __tablename__ = "house_rules"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    text: Mapped[str]  # TOML

    @property
    def rules(self) -> HouseRules:
        return _parse(self.text)


def rule_book() -> RuleBook:
    if stored := db.session.get(RuleBook, 1):
        return stored
    preset = (files("venues.house_rules") / "presets" / "bar-league.toml").read_text("utf-8")
    return RuleBook(id=1, version=1, text=_dump(_parse(preset)))


def house_rules() -> HouseRules:
    return rule_book().rules


@operation
def change_house_rules(by: Actor, rules: HouseRules) -> None:
    book = rule_book()
    if book.rules != rules:
        db.session.add(book)
        audit.change(by, "changed", book, {"text": _dump(rules)})


@lru_cache(maxsize=4)
def _parse(text: str) -> HouseRules:
    return HouseRules.model_validate(tomllib.loads(text))


def _dump(rules: HouseRules) -> str:
    return tomli_w.dumps({"format": rules.format, **rules.model_dump(exclude_defaults=True)})
