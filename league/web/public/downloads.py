"""Standings and announced fields as CSV, JSON or Excel, at their page's URL plus a suffix."""

from functools import partial

from flask import Blueprint, Response, abort

from core.names import slugify
from league.playoffs.models import Playoff
from league.publishing.exports.stored_tables import (
    field_spreadsheet,
    stored_field,
    write_public_standings,
)
from league.publishing.exports.tables import as_json
from league.seasons.coverage import covers
from league.seasons.models import Season
from league.standings.boards import main_boards_at
from league.standings.models import Board
from league.web.access import for_anyone
from league.web.files import send_attachment, send_spreadsheet, send_via_temp_file
from league.web.public.standings import board_named
from venues.venue import Venue

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/seasons/<season:season>/venues/<venue:venue>.<any(csv, json, xlsx):kind>")
@for_anyone
def venue(season: Season, venue: Venue, kind: str) -> Response:
    if not covers(season, venue):
        abort(404)
    return _standings(season, main_boards_at(season, venue), venue.slug, kind)


@blueprint.get("/seasons/<season:season>/boards/<slug:board>.<any(csv, json, xlsx):kind>")
@for_anyone
def board(season: Season, board: str, kind: str) -> Response:
    return _standings(season, [board_named(season, board)], board, kind)


@blueprint.get("/playoffs/<playoff:playoff>.<any(csv, json, xlsx):kind>")
@for_anyone
def field(playoff: Playoff, kind: str) -> Response:
    if playoff.announced_at is None:
        abort(404)
    if kind == "json":
        return Response(as_json(stored_field([playoff], public=True)), mimetype="application/json")
    return send_spreadsheet(field_spreadsheet([playoff], public=True), slugify(playoff.name), kind)


def _standings(season: Season, boards: list[Board], slug: str, kind: str) -> Response:
    name, write = f"{season.slug}-{slug}", partial(write_public_standings, season, boards, kind)
    if kind == "json":
        return send_via_temp_file(write, "application/json", f"{name}.json")
    return send_attachment(write, name, kind)
