"""The page that starts a season for a venue whose house rules have a jackpot game."""

from datetime import timedelta
from itertools import count

import wtforms
from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from core.formats import format_date
from league.ledger.pots import jackpot_game, last_day_of
from league.office.seasons.closing import has_results
from league.office.seasons.jackpot import jackpot_venues, own_seasons, start_jackpot_season
from league.office.seasons.jackpot_calendar import nights_from, scoring_weeks
from league.seasons.coverage import find_season
from league.web.access import for_office
from league.web.fields import Day, TextLine
from league.web.forms import Done, Form, submit
from league.web.office.seasons.confirm_discard import confirming_discard
from league.web.visitor import actor
from venues.house_rules.stored import uses_money

blueprint = Blueprint("jackpot", __name__)


class JackpotSeasonForm(Form):
    name = TextLine("Name")
    first_night = Day("First scoring night", description="One of the venue's regular nights.")
    repeat = wtforms.BooleanField(
        "Open each next season automatically",
        default=True,
        description="It starts the week after the jackpot game. This is a setting of the league.",
    )


@blueprint.route("/add-jackpot-season", methods=["GET", "POST"])
@for_office
def add() -> ResponseReturnValue:
    venues = jackpot_venues() if uses_money() else abort(404)
    asked = [each for each in venues if each.slug == request.args.get("venue")] or venues
    if len(asked) != 1:
        return render_template("office/seasons/jackpot.html", venue=None, venues=venues)
    (venue,) = asked
    tonight = venue.tonight(clock.now())
    played = {season: has_results(season) for season in own_seasons(venue, tonight)}
    busy = [last_day_of(season) + timedelta(days=1) for season in played if played[season]]
    nights = nights_from(venue, max([tonight, *busy]))
    spare = [s for s in played if not played[s] and nights and s.starts_on <= nights[-1]]
    numbered = (f"Season {number}" for number in count(1))
    name = next(each for each in numbered if find_season(each) in (None, *spare))
    form = JackpotSeasonForm(name=name, first_night=nights[0] if nights else None)

    def save(discard: bool) -> Done:
        season = start_jackpot_season(
            actor(),
            venue,
            name=form.name.text,
            first_night=form.first_night.data,
            repeat=form.repeat.data,
            discard=discard,
        )
        game = jackpot_game(season)
        when = f" Its jackpot game is on {format_date(game.date)}." if game else ""
        return Done(url_for("office.dashboard.index"), f"{season.name} is on the calendar.{when}")

    return submit(form, confirming_discard(save)) or render_template(
        "office/seasons/jackpot.html",
        venue=venue,
        form=form,
        weeks=scoring_weeks(venue),
        nights=nights,
        spare=spare,
        later=[s for s in played if not played[s] and s not in spare],
    )
