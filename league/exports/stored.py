"""A season's stored standings and playoff fields, as tables."""

from collections.abc import Iterable

from league.exports.tables import Named, Ranking, Seating, Table, field_table, standings_table
from league.playoffs.models import Playoff, Seat
from league.seasons.models import Season
from league.standings.boards import board_name
from league.standings.models import Board
from league.standings.reading import Row, read_standings


def stored_standings(season: Season, boards: Iterable[Board], *, public: bool) -> Table:
    """The public get display names and player numbers, and never a source's ids."""
    rankings = (
        Ranking(
            board.scope,
            board.venue.name if board.venue else "",
            [(row.standing, _named(row, public)) for row in read_standings(season, board)],
            "" if board.venue else board_name(season, board),
        )
        for board in boards
    )
    return standings_table(rankings, season.rules.decimals, numbers=public)


def stored_field(playoffs: Iterable[Playoff]) -> Table:
    """With full names, so not for the public."""
    return field_table((each.name, [_seating(seat) for seat in each.field]) for each in playoffs)


def _named(row: Row, public: bool) -> Named:
    if public:  # the number that tells namesakes apart on a page has a column of its own here
        return Named(row.display_name.removesuffix(f" (#{row.number})"))
    return Named(row.name, row.source_id)


def _seating(seat: Seat) -> Seating:
    venue = seat.qualifications[0].venue if seat.qualifications else None
    return Seating(
        seat.seed,
        Named(seat.player.name, seat.player.source_id),
        venue.name if venue else "",
        [each.reason for each in seat.qualifications],
        seat.chips,
    )
