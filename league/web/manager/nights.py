"""A venue's calendar, a night at a time."""

from datetime import date, timedelta

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.calendar.agenda import by_night, describe_nights
from league.calendar.changes import cancel_night, put_back_night
from league.seasons.coverage import seasons_at
from league.web.access import for_venue_managers
from league.web.fields import Line
from league.web.forms import Done, Form, press, submit
from league.web.paging import page_of
from league.web.visitor import actor
from venues.calendar.games import check_no_playoff
from venues.calendar.models import Game
from venues.calendar.schedule import games_between
from venues.venue import Venue

blueprint = Blueprint("nights", __name__)


class CancelForm(Form):
    reason = Line("Reason", required=False, description="Players see this on the league's site.")


@blueprint.get("/venues/<venue:venue>")
@for_venue_managers
def index(venue: Venue) -> ResponseReturnValue:
    now, past = clock.now(), "past" in request.args
    tonight = venue.tonight(now)
    if past:
        nights = by_night(games_between(date.min, tonight - timedelta(days=1), [venue]))[::-1]
    else:
        nights = by_night(games_between(tonight, date.max, [venue]))
    page = page_of(nights, 15)
    return render_template(
        "manager/nights.html",
        venue=venue,
        past=past,
        page=page,
        nights=describe_nights(page.items, now),
        seasons=[each for each in reversed(seasons_at(venue)) if not each.closed_for(venue)],
    )


@blueprint.route("/games/<game:game>/cancel-night", methods=["GET", "POST"])
@for_venue_managers
def cancel(game: Game) -> ResponseReturnValue:
    check_no_playoff(game)
    form = CancelForm()

    def save() -> Done:
        cancel_night(actor(), game.venue, game.date, form.reason.text)
        return Done(_calendar(game), f"{clock.long_date(game.date)} is cancelled.")

    return submit(form, save) or render_template(
        "manager/cancel.html", form=form, game=game, whole_night=True, back=_calendar(game)
    )


@blueprint.post("/games/<game:game>/put-night-back")
@for_venue_managers
def put_back(game: Game) -> ResponseReturnValue:
    def save() -> Done:
        check_no_playoff(game)
        put_back_night(actor(), game.venue, game.date)
        return Done(_calendar(game), f"{clock.long_date(game.date)} is back on.")

    return press(save, back=_calendar(game))


def _calendar(game: Game) -> str:
    past = game.date < game.venue.tonight(clock.now())
    return url_for(".index", venue=game.venue, past=1 if past else None)
