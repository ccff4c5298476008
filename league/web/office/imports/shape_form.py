"""The controls for the files of one shape: its columns once, and each file's own answers."""

from dataclasses import replace
from typing import Any

from league.imports.options import Choice, Options
from league.imports.shapes import Look, column_keys, is_remembered, with_meanings
from league.web import fields
from league.web.forms import Form
from league.web.office.imports.questions import STANDARD, field_for

_OF_A_FILE = ("sheet", "table", "venue", "night", "first_night")
_OF_A_SHAPE = ("kind", "cells", "every_days", "timezone", "date_order", "decimal_mark", "encoding")
_SELDOM = ("date_order", "decimal_mark", "encoding")
_RESHAPING = ("kind", "sheet", "table")  # after which the columns are other columns


class ShapeFields:
    """Each mapping gives the names of fields in the page's one form."""

    def __init__(self, looks: list[Look]) -> None:
        self.looks, self.lead = looks, looks[0]
        self.remembered = is_remembered(self.lead.found)
        self.fields: dict[str, Any] = {}
        self.folded: set[str] = set()  # seldom needed
        self.columns = {
            column.letter: self._add(
                f"f{self.lead.file.id}_column_{column.letter}",
                fields.Choice(
                    f"Column {column.letter}",
                    choices=self.lead.found.meanings,
                    default=column.meaning,
                ),
            )
            for column in self.lead.found.columns
        }
        self.shared = {o: name for o in _OF_A_SHAPE if (name := self._ask(looks, o))}
        self.own = {
            look.file.id: {o: name for o in _OF_A_FILE if (name := self._ask([look], o))}
            for look in looks
        }
        self.tables = {look.file.id: name for look in looks if (name := self._offer_tables(look))}

    def answers(self, form: Form, look: Look) -> Options:
        names = self.shared | self.own[look.file.id]
        given = {option: form[name].data for option, name in names.items()}
        if given.get("kind") == look.found.kind and not look.options.kind:
            del given["kind"]
        picker = form[self.tables[look.file.id]] if look.file.id in self.tables else None
        if picker and picker.data != picker.default:
            picked = look.found.tables[int(picker.data)] if picker.data else None
            given |= {"sheet": picked and picked.sheet, "table": picked and picked.table}
        options = look.options.answered(**given)
        if self.reshapes(look, options):
            return options.answered(columns={}, cells="")
        keys = column_keys(self.lead.found)
        corrected = {
            keys[column.letter]: said
            for column in self.lead.found.columns
            if (said := form[self.columns[column.letter]].data) != column.meaning
        }
        return with_meanings(options, look.found, corrected)

    @staticmethod
    def reshapes(look: Look, options: Options) -> bool:
        return any(getattr(options, each) != getattr(look.options, each) for each in _RESHAPING)

    def _add(self, name: str, field: Any) -> str:
        self.fields[name] = field
        return name

    def _ask(self, looks: list[Look], option: str) -> str | None:
        look, name = looks[0], f"f{looks[0].file.id}_{option}"
        found = look.found
        asked = [q for each in looks for q in each.found.questions if q.option == option]
        given = look.options.model_dump(exclude_defaults=True).get(option)
        question = STANDARD[option]
        if option in ("sheet", "table") and len(found.tables) > 1:
            asked = []  # the list of tables asks it
        if option == "sheet":
            question = replace(question, choices=tuple(Choice(s, s) for s in found.sheets))
        if asked:
            return self._add(name, field_for(asked[0], given))
        if found.form != "tdt" and (
            option in (*_SELDOM, "kind", "table") or (option == "sheet" and found.sheets[1:])
        ):
            self.folded.add(name)
            return self._add(name, field_for(question, found.kind if option == "kind" else given))
        if option == "cells" and found.wide:
            given = found.cells
        return self._add(name, field_for(question, given)) if given else None

    def _offer_tables(self, look: Look) -> str | None:
        tables, options = look.found.tables, look.options
        if len(tables) < 2:
            return None
        chosen = [str(n) for n, each in enumerate(tables) if each.chosen]
        pointed = bool(options.sheet or options.table) and len(chosen) == 1
        several = f"The {len(chosen)} that we found" if chosen[1:] else "Our best guess"
        choices = {"": several if chosen else "Choose…"}
        choices |= {str(n): each.label for n, each in enumerate(tables)}
        field = fields.Choice(
            "Table to read", choices=choices, default=chosen[0] if pointed else ""
        )
        return self._add(f"f{look.file.id}_pick", field)
