from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from core import clock
from core.database import db
from core.profile import the_league
from league.web.access import for_office
from league.web.fields import Day, Line, Record
from league.web.formats import counted
from league.web.forms import Done, Form, press, submit
from league.web.visitor import actor
from venues.calendar.holidays import add_holiday, remove_holiday
from venues.calendar.models import Holiday
from venues.venue import all_venues

blueprint = Blueprint("holidays", __name__)


class HolidayForm(Form):
    name = Line("Name", description="Players see this as the reason that there is no game.")
    date = Day("Date")
    venue = Record("Where", all_venues, blank="Every venue")


@blueprint.route("/holidays", methods=["GET", "POST"])
@for_office
def index() -> ResponseReturnValue:
    form = HolidayForm()

    def save() -> Done:
        games = add_holiday(actor(), form.date.data, form.name.text, form.venue.record)
        effect = f"It cancels {counted(games, 'game')}" if games else "It cancels no game so far"
        return Done(url_for(".index"), f"{form.name.text} is added. {effect}.")

    query = select(Holiday).options(joinedload(Holiday.venue)).order_by(Holiday.date, Holiday.id)
    return submit(form, save) or render_template(
        "office/calendar/holidays.html",
        form=form,
        holidays=db.session.scalars(query).all(),
        today=the_league().today(clock.now()),
    )


@blueprint.post("/holidays/<holiday:holiday>/remove")
@for_office
def remove(holiday: Holiday) -> ResponseReturnValue:
    def save() -> Done:
        message = f"{holiday.name} is removed, and the games that it alone cancelled are back."
        remove_holiday(actor(), holiday)
        return Done(url_for(".index"), message)

    return press(save, back=url_for(".index"))
