"""Fields that only the rules need."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import wtforms
from wtforms import widgets

from core.refusal import Refusal
from league.seasons.place_tables import split_table
from league.web.fields import Figure, Paragraphs
from scoring.numbers import ordinal
from scoring.rules import MAX_PLACES, Rules
from scoring.rules_file import RulesError, dump_rules, parse_rules


class ByPlace(Figure):
    """A number for 1st, 2nd and so on, typed in a row or pasted from a spreadsheet."""

    widget: Any = widgets.TextArea()

    def __init__(self, label: str, *, unit: str = "", **options: Any) -> None:
        self.unit = unit
        super().__init__(label, render_kw={"rows": 2}, **options)

    def _value(self) -> str:
        # As typed, because its tabs and lines are what tell a place from its points.
        return Paragraphs.clean(self.raw_data[0]) if self.raw_data else super()._value()

    def parse(self, text: str) -> Any:
        words = split_table(self.raw_data[0] if self.raw_data else text)
        if len(words) > MAX_PLACES:
            raise ValueError(f"Give {MAX_PLACES:,} places at most.")
        figures = []
        for place, word in enumerate(words, 1):
            try:
                figures.append(super().parse(word.removesuffix(self.unit)))
            except ValueError as error:
                typed = f"is “{word[:20]}”" if word else "is empty"
                raise ValueError(f"{ordinal(place)} place {typed}. {error}") from None
        return tuple(figures)

    def show(self, value: Any) -> str:
        figures: Sequence[Decimal] = value
        return ", ".join(map(super().show, figures))


class FormulaText(Paragraphs):
    """Keeps its spacing, so that a formula that was only looked at has not changed."""

    @staticmethod
    def clean(text: str | None) -> str:
        return (text or "").replace("\r\n", "\n").replace("\0", "")


class Options(wtforms.RadioField):
    """Radio buttons. `hints` says more about some of them."""

    def __init__(self, label: str, *, hints: Mapping[str, str] | None = None, **more: Any) -> None:
        self.hints = hints or {}
        super().__init__(label, **more)

    def pre_validate(self, form: wtforms.form.BaseForm) -> None:
        if not any(option.checked for option in self):
            raise wtforms.ValidationError("Choose one of these.")


class CarriedRules(wtforms.HiddenField):
    """Whole rules, passed from one page to the next."""

    def process_data(self, value: Rules | None) -> None:
        self.data = dump_rules(value) if value else ""

    def carry(self, rules: Rules) -> None:
        self.process_data(rules)

    @property
    def rules(self) -> Rules:
        try:
            if self.data:
                return parse_rules(self.data)
        except RulesError:
            pass
        raise Refusal("The rules did not arrive whole. Open the editor again.")
