"""Who enters the floor, on the host's word."""

from collections.abc import Collection

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.floor.arriving import Tables, seat, tables_of
from league.floor.numbers import numbers_in_log
from league.floor.playoffs import lay_tables, seeded
from league.floor.running import RANDOM, act
from league.hosting.commitments import free_seat
from league.hosting.signin import sign_in, sign_out
from venues.calendar.models import Game
from venues.floor import entering, leaving
from venues.floor.entering import Arrival
from venues.floor.events import Entered
from venues.floor.log import floor_of
from venues.floor.state import Floor
from venues.players.bans import bans_at
from venues.players.models import Player
from venues.signin.entries import entries_of, reservations_of
from venues.signin.models import Entry


def unseated(game: Game, floor: Floor) -> list[Entry]:
    """Signed in or on the waiting list, and not yet in the game. In order of arrival."""
    entered = numbers_in_log(game, floor)
    return [entry for entry in entries_of(game) if entry.player_id not in entered]


@operation
def draw_field(by: Actor, game: Game, *, accessible: Collection[int] = ()) -> Floor:
    """The first draw: of all who are signed in and not waiting, and of those who committed."""
    lay_tables(by, game)

    def decide(floor: Floor) -> Entered:
        here = [entry.player_id for entry in entries_of(game) if not entry.waiting]
        absent = _committed(game, floor) if here else []
        arrivals = (
            Arrival(player, accessible=player in accessible, absent=player in absent)
            for player in (*here, *absent)
        )
        return entering.seat_field(floor, seeded(game, arrivals), RANDOM)

    return act(by, game, decide)


@operation
def seat_player(
    by: Actor, game: Game, player: Player, *, table: int | None = None, accessible: bool = False
) -> Floor:
    """One more: someone whose table the host picks, an alternate, or a re-entry."""
    entry = _entry_of(game, player.kept)
    if entry is None:
        raise Refusal(f"{player.name} is not signed in.")
    lay_tables(by, game)
    tables = tables_of(game, by.now)
    if entry.waiting or (tables and entry.player_id in tables.numbers):
        _check_room(tables, entry)
    entry.waiting = False
    floor = seat(by, game, entry.player, table=table, accessible=accessible)
    if tables is None:  # the host is picking the tables, and this was the first
        for each in reservations_of(game):
            if each.player_id in _committed(game, floor):
                floor = seat(by, game, each.player, absent=True)
    return floor


@operation
def come_back(by: Actor, game: Game, player: Player) -> None:
    """Someone who committed has yet to pass the door's checks."""
    tables = tables_of(game, by.now)
    if tables and player.kept.id in tables.expected and not _entry_of(game, player.kept):
        sign_in(by, game, player.kept)
    else:
        act(by, game, lambda floor: leaving.come_back(floor, player.id, by.now))


@operation
def take_off(by: Actor, game: Game, player: Player) -> None:
    """Off the tables and off the sign-in list, as if they had never come."""
    if (floor := floor_of(game)) and player.id in floor.players:
        floor.require("seating")
    sign_out(by, game, player.kept)
    free_seat(by, game, player.kept)


def _entry_of(game: Game, player: Player) -> Entry | None:
    return next((each for each in entries_of(game) if each.player is player), None)


def _committed(game: Game, floor: Floor) -> list[int]:
    if floor.rules.entry.late != "committed":
        return []
    banned = bans_at(game.venue, game.date)
    return [each.player_id for each in reservations_of(game) if each.player_id not in banned]


def _check_room(tables: Tables | None, entry: Entry) -> None:
    name = entry.player.name
    if tables is None or tables.floor.started_at is None:
        if entry.waiting:
            raise Refusal(f"{name} is on the waiting list, and the game is full.")
    elif tables.numbers.get(entry.player_id) not in tables.floor.seats:
        if why := tables.why_closed() if entry.waiting else "":
            raise Refusal(why)
        if not tables.has_room_for(entry.player_id):
            raise Refusal(f"{name} must wait until a knockout frees a seat.")
