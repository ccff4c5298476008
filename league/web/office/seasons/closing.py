"""Closing a season by hand, and reopening one."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from core import clock
from core.profile import the_league
from league.seasons.closing import REOPENED_FOR, close_season, closes_at, has_results, reopen_season
from league.seasons.models import Season
from league.seasons.overview import fields_if_closed, loose_ends
from league.seasons.previews import preview_seeding
from league.web.access import for_office
from league.web.fields import Line
from league.web.forms import Done, Form, submit
from league.web.visitor import actor

blueprint = Blueprint("closing", __name__)


class ReopenForm(Form):
    reason = Line("Why are you reopening it?", longest=300, description="For the audit log.")


@blueprint.route("/seasons/<season:season>/close", methods=["GET", "POST"])
@for_office
def close(season: Season) -> ResponseReturnValue:
    if season.closed:
        return _already(season, "closed")
    form = Form()

    def save() -> Done:
        close_season(actor(), season)
        return Done(_page_of(season), f"{season.name} is closed, and its standings are final.")

    if response := submit(form, save):
        return response
    now = clock.now()
    today = the_league().today(now)
    return render_template(
        "office/seasons/close.html",
        form=form,
        season=season,
        has_results=has_results(season),
        loose=loose_ends(season, now),
        fields=fields_if_closed(season, today),
        since_reopening=preview_seeding(season, today) if season.reopened_at else None,
    )


@blueprint.route("/seasons/<season:season>/reopen", methods=["GET", "POST"])
@for_office
def reopen(season: Season) -> ResponseReturnValue:
    if not season.closed:
        return _already(season, "open")
    form, now = ReopenForm(), clock.now()

    def save() -> Done:
        reopen_season(actor(), season, form.reason.text)
        return Done(_page_of(season), f"{season.name} is open again.")

    return submit(form, save, staged=True) or render_template(
        "office/seasons/reopen.html",
        form=form,
        season=season,
        preview=preview_seeding(season, the_league().today(now)),
        closes_at=max(closes_at(season), now + REOPENED_FOR),
        days=REOPENED_FOR.days,
    )


def _page_of(season: Season) -> str:
    return url_for("office.seasons.show", season=season)


def _already(season: Season, state: str) -> ResponseReturnValue:
    flash(f"{season.name} is already {state}.")
    return redirect(_page_of(season), 303)
