import calendar
from datetime import date, time, timedelta

import wtforms
from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.calendar.filling import add_slots, edit_slot
from league.seasons.coverage import seasons_covering
from league.web.access import for_office
from league.web.fields import Choice, Day, Hour
from league.web.forms import Done, Form, submit
from league.web.visitor import actor
from venues.calendar.models import Slot
from venues.venue import Venue

blueprint = Blueprint("slots", __name__)

_USUAL_TIME = time(19)


class NewSlotForm(Form):
    weekday = Choice("Day", choices={str(n): calendar.day_name[n] for n in range(7)})
    every_weeks = Choice("How often", choices={"1": "Every week", "2": "Every other week"})
    time = Hour("Starts at", default=_USUAL_TIME)
    second_time = Hour("Second game", required=False)
    starts_on = Day(
        "From",
        description="It starts on or after this date. Nights already past will need results.",
    )

    def validate_second_time(self, field: Hour) -> None:
        if field.data and field.data == self.time.data:
            raise wtforms.ValidationError("Give the second game a time of its own.")

    def first_night(self) -> date:
        earliest: date = self.starts_on.data
        return earliest + timedelta((int(self.weekday.data) - earliest.weekday()) % 7)


class SlotForm(Form):
    time = Hour("Starts at", description="Games still to come follow, but for those moved by hand.")
    ends_on = Day(
        "Last night",
        required=False,
        description="Later games leave the calendar, unless they have a sign-in or a result.",
    )


@blueprint.route("/venues/<venue:venue>/add-slot", methods=["GET", "POST"])
@for_office
def add(venue: Venue) -> ResponseReturnValue:
    tonight = venue.tonight(clock.now())
    form = NewSlotForm(starts_on=tonight, weekday=tonight.weekday())

    def save() -> Done:
        first = form.first_night()
        times = [field.data for field in (form.time, form.second_time) if field.data]
        add_slots(actor(), venue, first, times, int(form.every_weeks.data))
        message = f"Added. The first night is {first:%A} {clock.long_date(first)}."
        if not seasons_covering(venue, first):
            message += " No season covers that date, and games appear only inside a season."
        return Done(url_for("office.venues.show", venue=venue), message)

    return submit(form, save) or render_template(
        "office/venues/add_slot.html", form=form, venue=venue
    )


@blueprint.route("/slots/<slot:slot>", methods=["GET", "POST"])
@for_office
def edit(slot: Slot) -> ResponseReturnValue:
    form = SlotForm(obj=slot)

    def save() -> Done:
        edit_slot(actor(), slot, at=form.time.data, ends_on=form.ends_on.data)
        page = url_for("office.venues.show", venue=slot.venue)
        return Done(page, "Saved. The calendar is up to date.")

    return submit(form, save, editing=slot) or render_template(
        "office/venues/slot.html", form=form, slot=slot
    )
