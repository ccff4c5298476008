"""Standings as CSV and JSON, at their page's address with an ending."""

import io

from flask import Blueprint, Response, abort, send_file

from league.exports.formats import FORMATS
from league.exports.stored import stored_standings
from league.seasons.coverage import covers
from league.seasons.models import Season
from league.standings.boards import main_boards_at
from league.standings.models import Board
from league.web.access import for_anyone
from league.web.public.addresses import board_named
from venues.venue import Venue

blueprint = Blueprint("downloads", __name__)

_TYPES = {"csv": "text/csv", "json": "application/json"}


@blueprint.get("/seasons/<season:season>/venues/<venue:venue>.<any(csv, json):kind>")
@for_anyone
def venue(season: Season, venue: Venue, kind: str) -> Response:
    if not covers(season, venue):
        abort(404)
    return _download(season, main_boards_at(season, venue), venue.slug, kind)


@blueprint.get("/seasons/<season:season>/boards/<slug:board>.<any(csv, json):kind>")
@for_anyone
def board(season: Season, board: str, kind: str) -> Response:
    return _download(season, [board_named(season, board)], board, kind)


def _download(season: Season, boards: list[Board], slug: str, kind: str) -> Response:
    text = FORMATS[kind](stored_standings(season, boards, public=True))
    return send_file(
        io.BytesIO(text.encode()),
        _TYPES[kind],
        as_attachment=kind == "csv",
        download_name=f"{season.slug}-{slug}.{kind}",
    )
