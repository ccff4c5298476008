"""A board has two kinds of address: its venue's, if it is that venue's only one, or its own."""

from typing import Any

from flask import abort, url_for

from league.seasons.coverage import covers
from league.seasons.models import Season
from league.standings.boards import find_board, main_boards_at
from league.standings.models import Board
from venues.venue import Venue


def board_url(season: Season, board: Board, feature: str = "standings", **more: Any) -> str:
    """`feature` is a public blueprint that has both a `venue` and a `board` view."""
    if board.kind == "venue":
        return url_for(f"public.{feature}.venue", season=season, venue=board.slug, **more)
    return url_for(f"public.{feature}.board", season=season, board=board.slug, **more)


def board_named(season: Season, slug: str) -> Board:
    return find_board(season, slug) or abort(404)


def board_at(season: Season, venue: Venue) -> Board | None:
    """The board that the venue's address stands for, once there is one."""
    if not covers(season, venue):
        abort(404)
    return next(iter(main_boards_at(season, venue)), None)
