"""The editor's part for who qualifies, and with how many chips."""

from typing import Any, ClassVar

import wtforms

from league.web.fields import Figure, WholeNumber
from league.web.office.seasons.editor.fields import Options
from league.web.office.seasons.editor.part import Part, When
from scoring.rules import MAX_CHIPS, MAX_COUNT, PlayoffRules


class PlayoffsPart(Part):
    model = PlayoffRules
    conditions: ClassVar = {
        "extra_chips": When("duplicates", ["extra_chips"]),
        "extra_chips_cap": When("duplicates", ["extra_chips"]),
    }

    top = WholeNumber(
        "How many from the top of each board",
        required=False,
        most=MAX_COUNT,
        description="Players who are level at the cut all qualify.",
    )
    winners = wtforms.BooleanField("Everyone who won a game")
    everyone_with_points = wtforms.BooleanField("Everyone who has points")
    duplicates = Options(
        "Someone who qualifies more than once",
        choices={
            "one_seat": "Has one seat",
            "pass_down": "Passes the other seats down",
            "extra_chips": "Gets extra chips",
        },
        hints={
            "one_seat": "Nothing moves, so the field is smaller.",
            "pass_down": "They keep the seat where they ranked best.",
        },
    )
    extra_chips = WholeNumber("Chips for each further qualification", most=MAX_CHIPS)
    extra_chips_cap = WholeNumber("Most extra chips in all", required=False, most=MAX_CHIPS)
    chips = WholeNumber("For everyone", required=False, most=MAX_CHIPS)
    chips_per_point = Figure("For each point", required=False, least=0)
    chips_per_knockout = WholeNumber("For each knockout", required=False, most=MAX_CHIPS)
    refill = wtforms.HiddenField()  # only a rules file sets it

    def values_for(self, section: PlayoffRules) -> dict[str, Any]:
        return super().values_for(section) | {
            "extra_chips": section.extra_chips if section.duplicates == "extra_chips" else None,
            "extra_chips_cap": section.extra_chips_cap,
            "refill": "y" if section.refill else "",
        }

    def keys(self) -> dict[str, Any]:
        keys = super().keys() | {"refill": bool(self.refill.data)}
        if self.extra_chips_cap.data == 0:  # which a file may have beside any choice
            keys["extra_chips_cap"] = 0
        return keys
