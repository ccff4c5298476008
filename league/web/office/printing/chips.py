"""The chips and blinds that host sheets show."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from league.floor.rules import change_house_rules
from league.web.access import for_office
from league.web.fields import Paragraphs, WholeNumber
from league.web.forms import Done, Form, submit
from league.web.visitor import actor
from venues.house_rules.chips import MOST_MINUTES
from venues.house_rules.notation import read_house_rules, write_chips, write_levels
from venues.house_rules.stored import house_rules, rule_book

blueprint = Blueprint("chips", __name__)


class ChipsForm(Form):
    chips = Paragraphs(
        "Starting stack", description="A line for each colour: how many, the value, the colour."
    )
    minutes = WholeNumber("Minutes in a level", least=1, most=MOST_MINUTES)
    levels = Paragraphs(
        "Blinds",
        description="A line for each level or break. "
        "A level may have an ante or its own length: 100/200, ante 25, 15 min.",
    )


@blueprint.route("/print/chips", methods=["GET", "POST"])
@for_office
def edit() -> ResponseReturnValue:
    form = ChipsForm(data=_stored())

    def save() -> Done:
        rules = read_house_rules(form.chips.text, form.levels.text, form.minutes.data)
        change_house_rules(actor(), rules)
        return Done(url_for(".edit"), "Saved. Host sheets show these from now on.")

    return submit(
        form, save, editing=rule_book(), stored=lambda: ChipsForm(formdata=None, data=_stored())
    ) or render_template("office/printing/chips.html", form=form, rules=house_rules())


def _stored() -> dict[str, object]:
    book = rule_book()
    return {
        "version": book.version,
        "chips": write_chips(book.rules),
        "minutes": book.rules.usual_minutes,
        "levels": write_levels(book.rules),
    }
