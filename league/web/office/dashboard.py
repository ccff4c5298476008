from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.calendar.agenda import by_night, describe_nights
from league.to_do import missing_nights, to_do
from league.web.access import for_office
from league.web.forms import Done, press
from league.web.paging import page_of
from league.web.visitor import actor
from venues.calendar.games import cancel_night
from venues.calendar.models import Game
from venues.calendar.schedule import games_tonight

blueprint = Blueprint("dashboard", __name__)

SHOWN = 5  # of each kind, so that one long list hides no other


@blueprint.get("")
@for_office
def index() -> ResponseReturnValue:
    now = clock.now()
    things = to_do(now)
    return render_template(
        "office/dashboard/index.html",
        to_do=things,
        shown=SHOWN,
        missing=describe_nights(things.missing[:SHOWN], now),
        tonight=describe_nights(by_night(games_tonight(now)), now),
    )


@blueprint.get("/missing")
@for_office
def missing() -> ResponseReturnValue:
    now = clock.now()
    page = page_of(missing_nights(now), 25)
    nights = describe_nights(page.items, now)
    return render_template("office/dashboard/missing.html", page=page, missing=nights)


@blueprint.post("/games/<game:game>/not-played")
@for_office
def not_played(game: Game) -> ResponseReturnValue:
    page = request.args.get("page", type=int)
    back = url_for(".missing", page=page) if page else url_for(".index")

    def cancel() -> Done:
        cancel_night(actor(), game.venue, game.date, "Not played")
        night = f"{game.venue.name}, {clock.long_date(game.date)}"
        return Done(back, f"{night}: what had no result is cancelled.")

    return press(cancel, back=back)
