"""How one player's total on one board adds up."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from league.seasons.models import Season
from league.standings.listing import read_listing
from league.standings.models import Board
from league.standings.progress import read_progress
from league.standings.statement import read_statement
from league.standings.ties import ties_of
from league.web.access import for_anyone
from league.web.public.addresses import board_at, board_named
from league.web.public.chart import draw
from scoring.explain import describe_counting
from venues.players.models import Player
from venues.venue import Venue, all_venues

blueprint = Blueprint("working", __name__)


@blueprint.get("/seasons/<season:season>/venues/<venue:venue>/players/<player:player>")
@for_anyone
def venue(season: Season, venue: Venue, player: Player) -> ResponseReturnValue:
    return _show(season, board_at(season, venue) or abort(404), player)


@blueprint.get("/seasons/<season:season>/boards/<slug:board>/players/<player:player>")
@for_anyone
def board(season: Season, board: str, player: Player) -> ResponseReturnValue:
    return _show(season, board_named(season, board), player)


def _show(season: Season, board: Board, player: Player) -> ResponseReturnValue:
    listing = read_listing(season, board)
    row = next((row for row in listing.rows if row.number == player.number), None)
    statement = read_statement(season, board, player.number)
    if row is None or statement is None:
        return render_template(
            "public/no_total.html", season=season, board=board, player=player
        ), 404
    venues = [] if board.venue else all_venues(archived_too=True)
    return render_template(
        "public/working.html",
        season=season,
        board=board,
        listing=listing,
        row=row,
        statement=statement,
        counting=describe_counting(statement.counting),
        ties=ties_of(season, board, listing.rows, row),
        chart=draw(read_progress(season, board, player.number)),
        venue_names={venue.slug: venue.name for venue in venues},
    )
