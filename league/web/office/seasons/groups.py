"""Pages for a season's groups: the venues that share a championship."""

from typing import Any

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from core.formats import pluralize
from league.office.seasons.groups import add_group, edit_group, group_each_venue, remove_group
from league.seasons.coverage import covered_by
from league.seasons.models import Group, Season
from league.web.access import for_office
from league.web.fields import TextLine
from league.web.forms import Done, Form, press, submit
from league.web.office.seasons.confirm_discard import confirming_discard
from league.web.office.seasons.details import season_url
from league.web.record_fields import RecordCheckboxes
from league.web.visitor import actor
from venues.venue import VenueName, venue_names

blueprint = Blueprint("groups", __name__)


class GroupForm(Form):
    name = TextLine(
        "Name", description="Such as North. Its playoff is then the North championship."
    )
    venues = RecordCheckboxes(
        "Venues", description="A venue in another group moves here if you select it."
    )


@blueprint.route("/seasons/<season:season>/add-group", methods=["GET", "POST"])
@for_office
def add(season: Season) -> ResponseReturnValue:
    season.check_open()
    form = _form(season)

    def save(discard: bool) -> Done:
        group = add_group(actor(), season, form.name.text, form.venues.chosen, discard=discard)
        return Done(season_url(season), f"{group.name} is added.")

    return submit(form, confirming_discard(save)) or render_template(
        "office/seasons/group.html", form=form, season=season, group=None
    )


@blueprint.post("/seasons/<season:season>/group-each-venue")
@for_office
def one_each(season: Season) -> ResponseReturnValue:
    def save(discard: bool) -> Done:
        groups = group_each_venue(actor(), season, discard=discard)
        venues = pluralize(len(groups), "venue has", "venues have")
        message = f"{venues} a final now. To send the best on, add a later stage under Playoffs."
        return Done(season_url(season), message)

    return press(confirming_discard(save), back=season_url(season))


@blueprint.route("/groups/<group:group>", methods=["GET", "POST"])
@for_office
def edit(group: Group) -> ResponseReturnValue:
    season = group.season
    season.check_open()
    form = _form(season, group)

    def save(discard: bool) -> Done:
        edit_group(actor(), group, form.name.text, form.venues.chosen, discard=discard)
        return Done(season_url(season), f"{group.name} is saved.")

    return submit(
        form,
        confirming_discard(save),
        editing=group,
        stored=lambda: _form(season, group, formdata=None),
    ) or render_template("office/seasons/group.html", form=form, season=season, group=group)


@blueprint.post("/groups/<group:group>/remove")
@for_office
def remove(group: Group) -> ResponseReturnValue:
    back = season_url(group.season)

    def save(discard: bool) -> Done:
        done = Done(back, f"{group.name} is removed. Its venues are now in no group.")
        remove_group(actor(), group, discard=discard)
        return done

    return press(confirming_discard(save), back=back)


def _form(season: Season, group: Group | None = None, **options: Any) -> GroupForm:
    members, others = season.members, {each.id: each for each in season.groups if each is not group}

    def describe(venue: VenueName) -> str:
        other = others.get(members[venue.id].group_id or 0) if venue.id in members else None
        notes = [f"in {other.name}"] if other else []
        notes += ["archived"] if venue.archived else []
        return f"{venue.name} ({', '.join(notes)})" if notes else venue.name

    venues, stored = venue_names(covered_by(season), archived_too=True), {}
    if group:  # not `obj=`, whose venues would load every membership of the season
        own = [v for v in venues if v.id in members and members[v.id].group_id == group.id]
        stored = {"name": group.name, "version": group.version, "venues": own}
    form = GroupForm(data=stored, **options)
    form.venues.offer(venues, describe)
    return form
