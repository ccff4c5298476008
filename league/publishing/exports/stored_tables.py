"""Reads a season's stored standings and playoff fields into tables for export."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import IO

from sqlalchemy import func, select

from core import clock
from core.database import db
from core.names import name_key
from league.playoffs.eligibility import unbanned_field
from league.playoffs.models import Playoff, Seat
from league.publishing.exports.spreadsheets import Spreadsheet
from league.publishing.exports.tables import (
    BoardRows,
    PlayerName,
    Record,
    SeatRow,
    Table,
    as_spreadsheet,
    field_table,
    standings_table,
    stream_json,
)
from league.publishing.exports.workbooks import write_spreadsheet
from league.seasons.models import Season
from league.services.tasks.elsewhere import write_off_the_web_process
from league.standings.boards import board_name
from league.standings.models import Board, Total
from league.standings.rows import StandingsRow, read_bands, read_standings
from venues.players.models import Player

MOST_ROWS_IN_A_REQUEST = 10_000  # about a second, which is what a worker takes to start


def stored_standings(
    season: Season, boards: Iterable[Board], *, public: bool, numbers: bool = False
) -> Table:
    """Reads standings. The public get display names and player numbers, and no source ids."""
    rankings = (_ranking(season, board, read_standings(season, board), public) for board in boards)
    return standings_table(rankings, season.rules.decimals, numbers=public or numbers)


def standings_records(season: Season, boards: Iterable[Board], *, public: bool) -> Iterator[Record]:
    """Streams the records of `stored_standings`, with numbers, a few ranks at a time."""

    def order(board: Board) -> tuple[bool, str, int, str]:
        where = name_key(board.venue.name) if board.venue else ""
        return bool(board.name), where, board.weekday or 0, board.slug

    for board in sorted(boards, key=order):
        for rows in read_bands(season, board):
            ranking = _ranking(season, board, rows, public)
            yield from standings_table([ranking], season.rules.decimals, numbers=True).records


def standings_spreadsheet(season: Season, boards: Iterable[Board], *, public: bool) -> Spreadsheet:
    columns = stored_standings(season, [], public=public, numbers=True).columns
    return as_spreadsheet("Standings", columns, standings_records(season, boards, public=public))


def write_public_standings(
    season: Season, boards: Sequence[Board], kind: str, out: IO[bytes]
) -> None:
    """Writes standings as "csv", "json" or "xlsx". Long ones stay off the web process."""
    write = partial(_write_public_standings, season, boards, kind)
    rows = select(func.count()).where(Total.board_id.in_([board.id for board in boards]))
    if db.session.execute(rows).scalar_one() > MOST_ROWS_IN_A_REQUEST:
        write_off_the_web_process(write, out)
    else:
        write(out)


def _write_public_standings(
    season: Season, boards: Sequence[Board], kind: str, out: IO[bytes]
) -> None:
    if kind == "json":
        out.writelines(map(str.encode, stream_json(standings_records(season, boards, public=True))))
    else:
        write_spreadsheet(standings_spreadsheet(season, boards, public=True), kind, out)


def stored_field(
    playoffs: Iterable[Playoff], *, public: bool = False, numbers: bool = False
) -> Table:
    """Reads fields. The public get display names, numbers, and only the announced fields."""

    def seats(playoff: Playoff) -> list[Seat]:
        return unbanned_field(playoff, clock.now()) if public else playoff.field

    fields = (
        (each.name, [_seating(seat, public) for seat in seats(each)])
        for each in playoffs
        if each.announced_at or not public
    )
    return field_table(fields, numbers=public or numbers)


def field_spreadsheet(playoffs: Iterable[Playoff], *, public: bool) -> Spreadsheet:
    table = stored_field(playoffs, public=public, numbers=True)
    return as_spreadsheet("Field", table.columns, table.records)


def _ranking(season: Season, board: Board, rows: Iterable[StandingsRow], public: bool) -> BoardRows:
    return BoardRows(
        board.scope,
        board.venue.name if board.venue else "",
        [(row.standing, _named(row, public)) for row in rows],
        "" if board.venue and not board.name else board_name(season, board),
    )


def _named(who: StandingsRow | Player, public: bool) -> PlayerName:
    if public:  # the number that tells namesakes apart on a page has a column of its own here
        return PlayerName(who.display_name.removesuffix(f" (#{who.number})"))
    return PlayerName(who.name, who.source_id)


def _seating(seat: Seat, public: bool) -> SeatRow:
    venue = seat.qualifications[0].venue if seat.qualifications else None
    return SeatRow(
        seat.seed,
        _named(seat.player, public),
        venue.name if venue else "",
        [each.words for each in seat.qualifications],
        seat.chips,
        seat.player_id,
    )
