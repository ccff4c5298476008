"""The seasons, and the way into each one's boards."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from league.playoffs.schedule import playoffs_with_flights
from league.seasons.closing import closes_at
from league.seasons.coverage import all_seasons, current_season
from league.seasons.models import Season
from league.standings.boards import boards_of
from league.standings.overview import venue_boards
from league.standings.reading import read_leaders
from league.web.access import for_anyone
from league.web.paging import page_of
from league.web.public.addresses import board_url
from league.web.public.asking import is_sought, sought, today

blueprint = Blueprint("seasons", __name__)


@blueprint.get("/seasons")
@for_anyone
def index() -> str:
    return render_template("public/seasons.html", seasons=all_seasons())


@blueprint.get("/seasons/<season:season>")
@for_anyone
def show(season: Season) -> str:
    boards = boards_of(season)
    listed = venue_boards(season, boards)
    page = page_of([e for e in listed if is_sought(e.name, e.group.name if e.group else "")], 60)
    wide = [board for board in boards if board.venue is None]
    shown = wide + [each.board for each in page.items if each.board]
    return render_template(
        "public/season.html",
        season=season,
        wide=sorted(wide, key=lambda board: board.kind != "league"),
        listed=len(listed),
        page=page,
        leaders=read_leaders(season, shown, 1),
        playoffs=playoffs_with_flights(season),
        closes_at=None if season.closed or not boards else closes_at(season),
        q=sought(),
    )


@blueprint.get("/standings")
@for_anyone
def current() -> ResponseReturnValue:
    season = current_season(today())
    if season is None:
        return index()
    boards = boards_of(season)
    if len(boards) == 1 and len(venue_boards(season, boards)) <= 1:  # nothing to choose from
        return redirect(board_url(season, boards[0]))
    return redirect(url_for(".show", season=season))
