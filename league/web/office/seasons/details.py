"""The list of seasons, a season's page, and its name, dates and venues."""

from dataclasses import asdict
from functools import partial
from typing import Any

import wtforms
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.games.calendar.recurring import CalendarEffects
from league.office.playoffs.summaries import playoff_summaries
from league.office.seasons import closing, editing, rule_summaries
from league.office.seasons.groups import ungrouped_venues
from league.office.seasons.late_results import late_results
from league.office.seasons.next_season import propose_first_season, propose_next_season
from league.office.seasons.previews import EditPreview, preview_edit
from league.seasons.coverage import (
    all_seasons,
    covered_by,
    describe_overlap,
    latest_season,
    venues_in,
)
from league.seasons.models import Season
from league.web.access import for_office
from league.web.fields import Day, TextLine
from league.web.forms import Done, Form, press, submit
from league.web.manager.calendar_warnings import warn_of_effects
from league.web.office.seasons.confirm_discard import confirming_discard
from league.web.record_fields import RecordCheckboxes
from league.web.visitor import actor, today
from scoring.rules_file import PRESETS, preset
from venues.venue import Venue, VenueName, all_venues, venue_names

blueprint = Blueprint("seasons", __name__)


class _UnconfirmedError(Exception):
    def __init__(self, effect: EditPreview) -> None:
        self.effect = effect


class SeasonForm(Form):
    name = TextLine("Name")
    starts_on = Day("First day")
    ends_on = Day("Last day")
    grand_prize_on = Day(
        "The grand prize starts on",
        required=False,
        description="Players see it on the season's page.",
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
    venues = RecordCheckboxes("Venues", venue_names)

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
        """Identifies the dates and venues that were confirmed, so that others are asked afresh."""
        venues = [venue.id for venue in self.chosen_venues() or ()]
        return f"{self.starts_on.data} {self.ends_on.data} {venues}"


class PresetSeasonForm(SeasonForm):
    preset = wtforms.RadioField(
        "Rules to start from",
        choices={name: name.replace("-", " ").capitalize() for name in PRESETS},
        default=PRESETS[0],
    )


@blueprint.get("/seasons")
@for_office
def index() -> ResponseReturnValue:
    seasons = {season: closing.season_status(season, today()) for season in all_seasons()}
    return render_template("office/seasons/index.html", seasons=seasons, latest=latest_season())


@blueprint.get("/seasons/<season:season>")
@for_office
def show(season: Season) -> ResponseReturnValue:
    now = clock.now()
    return render_template(
        "office/seasons/show.html",
        season=season,
        stage=closing.season_status(season, today()),
        closes_at=closing.closes_at(season),
        by_hand=closing.closes_by_hand(season),
        has_results=closing.has_results(season),
        late=next(iter(late_results(season, left_too=True)), None),
        venues=venues_in(season),
        ungrouped=ungrouped_venues(season),
        playoffs=playoff_summaries(season, now),
        held=closing.held_groups(season, now),
        by_group=closing.closes_by_group(season),
        words=rule_summaries.rules_in_words(season.rules),
    )


@blueprint.route("/add-season", methods=["GET", "POST"])  # /seasons/add could be a season's
@for_office
def add() -> ResponseReturnValue:
    latest = latest_season()
    offer = propose_next_season(latest) if latest else propose_first_season(today())
    form = PresetSeasonForm(data=asdict(offer))

    def save() -> Done:
        season = editing.add_preset_season(
            actor(), rules=preset(form.preset.data), **form.details()
        )
        return _saved(season, f"{season.name} is added. Check its rules.")

    return submit(form, save) or render_template(
        "office/seasons/add.html",
        form=form,
        source=None,
        summaries=rule_summaries.presets_in_brief(),
    )


@blueprint.route("/seasons/<season:season>/copy", methods=["GET", "POST"])
@for_office
def copy(season: Season) -> ResponseReturnValue:
    form = SeasonForm(
        data=asdict(propose_next_season(season)) | _coverage_of(season) | {"side": season.side}
    )

    def save() -> Done:
        added = editing.add_season(actor(), rules=season.rules, copy_of=season, **form.details())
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

    def save(discard: bool) -> Done:
        if request.form.get("confirmed") != form.shape():
            shape = (form.starts_on.data, form.ends_on.data, form.chosen_venues())
            editing.check_edit(season, form.name.text, *shape)
            if effect := preview_edit(season, *shape, clock.now()):
                raise _UnconfirmedError(effect)
        effects = CalendarEffects(clock.now(), all_venues())
        editing.edit_season(actor(), season, discard=discard, **form.details())
        warn_of_effects(effects)
        return _saved(season, f"{season.name} is saved.")

    def page(effect: EditPreview | None = None) -> str:
        return render_template("office/seasons/edit.html", form=form, season=season, effect=effect)

    stored = partial(_edit_form, season, formdata=None)
    try:
        saving = confirming_discard(save)
        return submit(form, saving, editing=season, stored=stored, staged=True) or page()
    except _UnconfirmedError as unconfirmed:
        return page(unconfirmed.effect)


@blueprint.post("/seasons/<season:season>/remove")
@for_office
def remove(season: Season) -> ResponseReturnValue:
    def save() -> Done:
        done = Done(url_for(".index"), f"{season.name} is removed. Every result is still here.")
        editing.remove_season(actor(), season)
        return done

    return press(save, back=season_url(season))


def season_url(season: Season) -> str:
    return url_for("office.seasons.show", season=season)


def _saved(season: Season, message: str) -> Done:
    return Done(season_url(season), f"{message} {describe_overlap(season)}".strip())


def _coverage_of(season: Season) -> dict[str, Any]:
    return {
        "coverage": "all" if season.all_venues else "some",
        "venues": venue_names(covered_by(season), archived_too=True),
    }


def _edit_form(season: Season, **options: Any) -> SeasonForm:
    def describe(venue: VenueName) -> str:
        return f"{venue.name} (archived)" if venue.archived else venue.name

    form = SeasonForm(obj=season, data=_coverage_of(season), **options)
    # A venue that has left is still offered, or saving would drop its standings.
    form.venues.offer(venue_names(archived_too=True), describe)
    return form
