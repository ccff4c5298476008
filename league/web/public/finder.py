"""Find a game: the week's schedule by day, town and region."""

from collections.abc import Iterable

from flask import Blueprint, render_template, request

from core import clock
from core.names import name_key
from league.games.calendar.upcoming import coming_week, nights_on
from league.web.access import for_anyone
from scoring.boards import WEEKDAYS
from venues.house_rules.stored import uses_money
from venues.listing import town_of

blueprint = Blueprint("finder", __name__)

_WHOLE_WEEK = 60  # nights. A longer week shows the first few of each day.
_FIRST_FEW = 5


@blueprint.get("/find")
@for_anyone
def index() -> str:
    week = coming_week(clock.now())
    playing = dict.fromkeys(venue for venues in week.values() for venue in venues)
    places = {
        "town": {venue: town_of(venue) for venue in playing},
        "region": {venue: venue.region for venue in playing},
    }
    asked = {name: name_key(request.args.get(name, "")) for name in ("day", *places)}
    day = asked["day"] if asked["day"] in WEEKDAYS else ""
    for by in filter(asked.get, places):
        playing = dict.fromkeys(e for e in playing if name_key(places[by][e]) == asked[by])
    days = {
        date: there
        for date, venues in week.items()
        if day in ("", WEEKDAYS[date.weekday()]) and (there := [e for e in venues if e in playing])
    }
    most = None if day or sum(map(len, days.values())) <= _WHOLE_WEEK else _FIRST_FEW
    shown = nights_on({date: venues[:most] for date, venues in days.items()})
    return render_template(
        "public/find.html",
        days=days,
        nights={(night.day, night.venue): night for night in shown},
        day=day,
        asked=asked,
        choices={by: _by_key(own.values()) for by, own in places.items()},
        towns=places["town"],
        most=most,
        is_free=not uses_money(),
    )


def _by_key(names: Iterable[str]) -> dict[str, str]:
    return dict(sorted((name_key(name), name) for name in set(names) if name))
