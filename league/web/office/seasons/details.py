"""The list of seasons, a season's page, and its name, dates and venues."""

from dataclasses import asdict
from functools import partial
from typing import Any

import wtforms
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from core.profile import the_league
from league.calendar.effects import Effects
from league.playoffs.summaries import held_groups, summaries
from league.seasons import overview
from league.seasons.closing import closes_at, has_results
from league.seasons.coverage import all_seasons, latest_season, venues_in
from league.seasons.groups import ungrouped_venues
from league.seasons.holds import closes_by_group
from league.seasons.late_results import late_results
from league.seasons.models import Season
from league.seasons.operations import add_season, check_edit, edit_season, remove_season
from league.seasons.overlaps import describe_overlap
from league.seasons.reshaping import Reshaping, preview_reshaping
from league.seasons.successor import first_season, season_after
from league.web.access import for_office
from league.web.fields import Day, Line, Records
from league.web.forms import Done, Form, press, submit
from league.web.manager.notices import warn_of_effects
from league.web.visitor import actor
from scoring.rules_file import PRESETS, preset
from venues.venue import Venue, all_venues

blueprint = Blueprint("seasons", __name__)


class SeasonForm(Form):
    name = Line("Name")
    starts_on = Day("First day")
    ends_on = Day("Last day")
    grand_prize_on = Day(
        "The grand prize starts on",
        required=False,
        description="Venues with the age exception admit a younger player who will be of age by "
        "this day. Without a date, they cannot.",
    )
    side = wtforms.BooleanField(
        "This is a side season",
        description="Such as a cup that runs beside the main season. It scores as usual, but the "
        "front page, the standings and the hosts' screens lead with the main one.",
    )
    coverage = wtforms.RadioField(
        "Where it is played",
        choices={"all": "At every venue, and any that join later", "some": "Only at some venues"},
        default="all",
    )
    venues = Records("Venues", all_venues)

    def details(self) -> dict[str, Any]:
        return {
            "name": self.name.text,
            "starts_on": self.starts_on.data,
            "ends_on": self.ends_on.data,
            "grand_prize_on": self.grand_prize_on.data,
            "side": self.side.data,
            "venues": self.chosen_venues(),
        }

    def chosen_venues(self) -> list[Venue] | None:
        return self.venues.chosen if self.coverage.data == "some" else None

    def shape(self) -> str:
        """What a confirmation agrees to, so that other dates or venues are asked about afresh."""
        venues = [venue.id for venue in self.chosen_venues() or ()]
        return f"{self.starts_on.data} {self.ends_on.data} {venues}"


class _UnconfirmedError(Exception):
    def __init__(self, reshaping: Reshaping) -> None:
        self.reshaping = reshaping


class PresetSeasonForm(SeasonForm):
    preset = wtforms.RadioField(
        "Rules to start from",
        choices={name: name.replace("-", " ").capitalize() for name in PRESETS},
        default=PRESETS[0],
    )


@blueprint.get("/seasons")
@for_office
def index() -> ResponseReturnValue:
    today = the_league().today(clock.now())
    seasons = {season: overview.stage_of(season, today) for season in all_seasons()}
    return render_template("office/seasons/index.html", seasons=seasons, latest=latest_season())


@blueprint.get("/seasons/<season:season>")
@for_office
def show(season: Season) -> ResponseReturnValue:
    now = clock.now()
    return render_template(
        "office/seasons/show.html",
        season=season,
        stage=overview.stage_of(season, the_league().today(now)),
        closes_at=closes_at(season),
        has_results=has_results(season),
        late=next(iter(late_results(season, left_too=True)), None),
        venues=venues_in(season),
        ungrouped=ungrouped_venues(season),
        playoffs=summaries(season, now),
        held=held_groups(season, now),
        by_group=closes_by_group(season),
        words=overview.rules_in_words(season.rules),
    )


@blueprint.route("/add-season", methods=["GET", "POST"])  # /seasons/add could be a season's
@for_office
def add() -> ResponseReturnValue:
    latest = latest_season()
    offer = season_after(latest) if latest else first_season(the_league().today(clock.now()))
    form = PresetSeasonForm(data=asdict(offer))

    def save() -> Done:
        season = add_season(actor(), rules=preset(form.preset.data), **form.details())
        return _saved(season, f"{season.name} is added. Check its rules.")

    return submit(form, save) or render_template(
        "office/seasons/add.html", form=form, source=None, summaries=overview.presets_in_brief()
    )


@blueprint.route("/seasons/<season:season>/copy", methods=["GET", "POST"])
@for_office
def copy(season: Season) -> ResponseReturnValue:
    form = SeasonForm(data=asdict(season_after(season)) | _coverage(season) | {"side": season.side})

    def save() -> Done:
        added = add_season(actor(), rules=season.rules, copy_of=season, **form.details())
        message = f"{added.name} is added, with the rules, groups and playoffs of {season.name}."
        return _saved(added, message)

    return submit(form, save) or render_template(
        "office/seasons/add.html", form=form, source=season
    )


@blueprint.route("/seasons/<season:season>/edit", methods=["GET", "POST"])
@for_office
def edit(season: Season) -> ResponseReturnValue:
    season.check_open()
    form = _edit_form(season)

    def save() -> Done:
        if request.form.get("confirmed") != form.shape():
            shape = (form.starts_on.data, form.ends_on.data, form.chosen_venues())
            check_edit(season, form.name.text, *shape)
            if reshaping := preview_reshaping(season, *shape, clock.now()):
                raise _UnconfirmedError(reshaping)
        effects = Effects(clock.now(), all_venues())
        edit_season(actor(), season, **form.details())
        warn_of_effects(effects)
        return _saved(season, f"{season.name} is saved.")

    def page(reshaping: Reshaping | None = None) -> str:
        return render_template(
            "office/seasons/edit.html", form=form, season=season, reshaping=reshaping
        )

    stored = partial(_edit_form, season, formdata=None)
    try:
        return submit(form, save, editing=season, stored=stored, staged=True) or page()
    except _UnconfirmedError as unconfirmed:
        return page(unconfirmed.reshaping)


@blueprint.post("/seasons/<season:season>/remove")
@for_office
def remove(season: Season) -> ResponseReturnValue:
    def save() -> Done:
        done = Done(url_for(".index"), f"{season.name} is removed. Every result is still here.")
        remove_season(actor(), season)
        return done

    return press(save, back=url_for(".show", season=season))


def _saved(season: Season, message: str) -> Done:
    return Done(url_for(".show", season=season), f"{message} {describe_overlap(season)}".strip())


def _coverage(season: Season) -> dict[str, Any]:
    return {
        "coverage": "all" if season.all_venues else "some",
        "venues": venues_in(season, archived_too=True),
    }


def _edit_form(season: Season, **options: Any) -> SeasonForm:
    def describe(venue: Venue) -> str:
        return f"{venue.name} (archived)" if venue.archived else venue.name

    form = SeasonForm(obj=season, data=_coverage(season), **options)
    # A venue that has left is still offered, or saving would drop its standings.
    form.venues.offer(all_venues(archived_too=True), describe)
    return form
