"""Pages for a playoff's list of prizes, and who has won them in each flight."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from core import clock
from core.formats import pluralize
from league.office.playoffs import prizes as listing
from league.playoffs.models import Playoff
from league.playoffs.prizes.models import Prize
from league.playoffs.prizes.overview import prize_overview
from league.playoffs.prizes.queries import prizes_of
from league.web.access import for_office
from league.web.fields import TextLine, WholeNumber
from league.web.forms import Done, Form, press, submit
from league.web.office import awards
from league.web.record_fields import RequiredRecordSelect
from league.web.visitor import actor

blueprint = Blueprint("prizes", __name__)
blueprint.register_blueprint(awards.blueprint)

_LAST_PLACE = 500


class PrizeForm(Form):
    place = WholeNumber("Place", least=1, most=_LAST_PLACE)
    title = TextLine("Prize", description="As players will read it: “$50 bar tab”.")
    valid_days = WholeNumber(
        "Days to collect it",
        required=False,
        least=1,
        most=3650,
        description="Left empty, the voucher never expires.",
    )


class NewPrizeForm(PrizeForm):
    last_place = WholeNumber(
        "Down to place",
        required=False,
        least=1,
        most=_LAST_PLACE,
        description="To give the same prize to a run of places.",
    )


class CopyForm(Form):
    source = RequiredRecordSelect(
        "Playoff", describe=lambda each: f"{each.name}, {each.season.name}"
    )


@blueprint.route("/playoffs/<playoff:playoff>/prizes", methods=["GET", "POST"])
@for_office
def index(playoff: Playoff) -> ResponseReturnValue:
    prizes = prizes_of(playoff)
    last = prizes[-1] if prizes else Prize(place=0)
    form = NewPrizeForm(place=min(last.place + 1, _LAST_PLACE), valid_days=last.valid_days)

    def add() -> Done:
        first = form.place.data
        places = range(first, (form.last_place.data or first) + 1)
        added = listing.add_prizes(actor(), playoff, places, form.title.text, form.valid_days.data)
        return Done(_home(playoff), f"Added {pluralize(len(added), 'prize')}.")

    return submit(form, add) or render_template(
        "office/prizes/index.html",
        playoff=playoff,
        form=form,
        prizes=prizes,
        overviews=[prize_overview(each) for each in playoff.active_flights],
        peers=listing.peers_without_prizes(playoff),
        can_copy=bool(_sources(playoff)),
        now=clock.now(),
    )


@blueprint.route("/prizes/<prize:prize>", methods=["GET", "POST"])
@for_office
def edit(prize: Prize) -> ResponseReturnValue:
    if prize.withdrawn:
        return redirect(_home(prize.playoff), 303)
    form = PrizeForm(obj=prize)

    def save() -> Done:
        place, days = form.place.data, form.valid_days.data
        listing.edit_prize(actor(), prize, place=place, title=form.title.text, valid_days=days)
        return Done(_home(prize.playoff), "Saved.")

    return submit(form, save, editing=prize) or render_template(
        "office/prizes/edit.html", form=form, prize=prize
    )


@blueprint.post("/prizes/<prize:prize>/remove")
@for_office
def remove(prize: Prize) -> Response:
    done = Done(_home(prize.playoff), f"{prize.title} is removed.")

    def run() -> Done:
        listing.remove_prize(actor(), prize)
        return done

    return press(run, back=done.url)


@blueprint.route("/playoffs/<playoff:playoff>/prizes/copy", methods=["GET", "POST"])
@for_office
def copy(playoff: Playoff) -> ResponseReturnValue:
    form = CopyForm()
    form.source.offer(_sources(playoff))

    def run() -> Done:
        added = listing.copy_prizes(actor(), form.source.record, playoff)
        return Done(_home(playoff), f"Added {pluralize(len(added), 'prize')}.")

    return submit(form, run) or render_template(
        "office/prizes/copy.html", form=form, playoff=playoff
    )


@blueprint.post("/playoffs/<playoff:playoff>/prizes/share")
@for_office
def share(playoff: Playoff) -> Response:
    def run() -> Done:
        peers = listing.share_prizes(actor(), playoff)
        return Done(_home(playoff), f"Copied to {pluralize(len(peers), 'playoff')}.")

    return press(run, back=_home(playoff))


def _sources(playoff: Playoff) -> list[Playoff]:
    return [each for each in listing.playoffs_with_prizes() if each is not playoff]


def _home(playoff: Playoff) -> str:
    return url_for(".index", playoff=playoff)
