"""Downloads with full names, and the way to each venue's screens and feeds."""

from typing import TypeVar

from flask import Blueprint, Response, abort, render_template, request
from sqlalchemy import select

from core.database import db
from core.refusal import Refusal
from league.exports.results import results_spreadsheet
from league.exports.roster import roster_spreadsheet
from league.exports.stored import field_spreadsheet, standings_spreadsheet
from league.playoffs.finding import seeded_playoffs
from league.playoffs.models import Playoff
from league.seasons.coverage import all_seasons, covers, current_season
from league.seasons.models import Season
from league.standings.boards import boards_of, main_boards_at
from league.web.access import for_office
from league.web.public.asking import today
from league.web.spreadsheets import send_spreadsheet
from venues.venue import Venue, all_venues

blueprint = Blueprint("pages", __name__)

Record = TypeVar("Record", Season, Venue)


@blueprint.get("")
@for_office
def index() -> str:
    return render_template(
        "office/exports/index.html",
        seasons=all_seasons(),
        current=current_season(today()),
        seeded=_seeded_seasons(),
        venues=all_venues(archived_too=True),
    )


@blueprint.get("/screens")
@for_office
def screens() -> str:
    return render_template("office/exports/screens.html", venues=all_venues())


@blueprint.get("/standings.<any(csv, xlsx):kind>")
@for_office
def standings(kind: str) -> Response:
    season, venue = _season() or current_season(today()) or abort(404), _venue()
    _check_covers(season, venue)
    boards = main_boards_at(season, venue) if venue else boards_of(season)
    sheet = standings_spreadsheet(season, boards, public=False)
    return send_spreadsheet(sheet, _name("standings", season, venue), kind)


@blueprint.get("/results.<any(csv, xlsx):kind>")
@for_office
def results(kind: str) -> Response:
    season, venue, counting = _season(), _venue(), request.args.get("games") != "other"
    _check_covers(season, venue)
    sheet = results_spreadsheet(season, venue, counting=counting)
    what = "results" if counting else "unscored-results"
    return send_spreadsheet(sheet, _name(what, season, venue), kind)


@blueprint.get("/players.<any(csv, xlsx):kind>")
@for_office
def roster(kind: str) -> Response:
    return send_spreadsheet(roster_spreadsheet(), "players", kind)


@blueprint.get("/fields.<any(csv, xlsx):kind>")
@for_office
def fields(kind: str) -> Response:
    season = _season() or next(iter(_seeded_seasons()), None) or abort(404)
    sheet = field_spreadsheet(seeded_playoffs(season), public=False)
    return send_spreadsheet(sheet, _name("fields", season), kind)


def _seeded_seasons() -> list[Season]:
    seeded = select(Playoff.season_id).where(Playoff.seeded_at.is_not(None))
    ids = set(db.session.scalars(seeded))
    return [season for season in all_seasons() if season.id in ids]


def _season() -> Season | None:
    return _asked_for(Season, "season")


def _venue() -> Venue | None:
    return _asked_for(Venue, "venue")


def _asked_for(model: type[Record], name: str) -> Record | None:
    slug = request.args.get(name)
    return (db.session.scalar(select(model).filter_by(slug=slug)) or abort(404)) if slug else None


def _check_covers(season: Season | None, venue: Venue | None) -> None:
    if season and venue and not covers(season, venue):
        raise Refusal(f"{venue.name} is not in {season.name}. Go back and choose another.")


def _name(what: str, *scope: Season | Venue | None) -> str:
    return "-".join([*(each.slug for each in scope if each), what])
