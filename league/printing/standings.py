"""The standings poster."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from league.printing.sheet import QrCode, Sheet, qr_code
from league.seasons.models import Season
from league.standings.boards import board_name, main_boards_at
from league.standings.listing import Listing, read_listing
from league.standings.models import Board
from league.standings.reading import Row
from venues.venue import Venue

_MOST_RANKS = 500  # past this it is no poster, and the live page has the rest


@dataclass(frozen=True)
class Poster:
    name: str
    qr: QrCode | None
    listing: Listing | None = None

    @property
    def rows(self) -> Sequence[Row]:
        return self.listing.rows[:_MOST_RANKS] if self.listing else ()


def standings_sheet(season: Season, boards: Sequence[Board], today: date) -> Sheet:
    return _sheet(season, [_poster(season, board) for board in boards], today)


def venue_standings_sheet(season: Season, venue: Venue, today: date) -> Sheet:
    """The boards that the venue's games count on. Before its first game, a poster that says so."""
    posters = [_poster(season, board) for board in main_boards_at(season, venue)]
    return _sheet(season, posters or [Poster(venue.name, qr_code(f"/venues/{venue.slug}"))], today)


def _sheet(season: Season, posters: Sequence[Poster], today: date) -> Sheet:
    where = f"{posters[0].name} " if len(posters) == 1 else ""
    context = {"season": season, "posters": posters, "today": today}
    return Sheet(f"{where}{season.name} standings", "print/standings.html", context)


def _poster(season: Season, board: Board) -> Poster:
    if board.venue and not season.closed:
        path = f"/venues/{board.venue.slug}"
    elif board.venue:
        path = f"/seasons/{season.slug}/venues/{board.venue.slug}"
    else:
        path = f"/seasons/{season.slug}/boards/{board.slug}"
    return Poster(board_name(season, board), qr_code(path), read_listing(season, board))
