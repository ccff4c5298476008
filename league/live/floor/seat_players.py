"""Bringing signed-in players to the tables, taking them off, and starting play."""

from collections.abc import Collection

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.games.hosting.reservations import free_seat
from league.games.hosting.signin import sign_in, sign_out
from league.games.tables.actions import RANDOM, run_action
from league.games.tables.playoffs import apply_flight_rules, committed_players, with_playoff_seeding
from league.games.tables.seating import Tables, seat_on_floor, tables_of, unseat
from league.playoffs.queries import flight_of
from venues.floor import clock_controls, entering, leaving
from venues.floor.entering import Arrival
from venues.floor.events import Entered, Left
from venues.floor.log import floor_of
from venues.floor.state import Floor
from venues.game import Game
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.signin.entries import entries_of, entry_of, numbers_in_log, reserved_players
from venues.signin.models import Entry


def unseated(game: Game, floor: Floor) -> list[Entry]:
    """List the sign-ins, waiting or not, that are not yet in the game, in order of arrival."""
    entered = numbers_in_log(game, floor)
    return [entry for entry in entries_of(game) if entry.player_id not in entered]


@operation
def draw_field(by: Actor, game: Game, *, accessible: Collection[int] = ()) -> Floor:
    """Make the first draw: of all who are signed in and not waiting, and those who committed."""
    apply_flight_rules(by, game)

    def decide(floor: Floor) -> Entered:
        here = {each.player_id: each.bonuses or () for each in entries_of(game) if not each.waiting}
        absent = [each.id for each in _committed(game, floor)] if here else []
        arrivals = (
            Arrival(
                player,
                accessible=player in accessible,
                absent=player in absent,
                bonuses=here.get(player, ()),
            )
            for player in (*here, *absent)
        )
        return entering.seat_field(floor, with_playoff_seeding(game, arrivals), RANDOM)

    return run_action(by, game, decide)


@operation
def seat_signed_in(
    by: Actor, game: Game, player: Player, *, table: int | None = None, accessible: bool = False
) -> Floor:
    """Seat one more player: one whose table the host picks, an alternate, or a re-entry."""
    entry = entry_of(game, player.kept)
    if entry is None:
        raise Refusal(f"{player.name} is not checked in.")
    if ban := bans_at(game.venue, game.date).get(entry.player_id):
        raise Refusal(describe_ban(ban))
    apply_flight_rules(by, game)
    tables = tables_of(game, by.now)
    was = tables.listing(entry.player) if tables and entry.waiting else None
    if entry.waiting or (tables and entry.player_id in tables.numbers):
        _check_room(tables, entry)
    entry.waiting = False
    floor = seat_on_floor(by, game, entry.player, table=table, accessible=accessible, was=was)
    if tables is None:  # the host is picking the tables, and this was the first
        for each in _committed(game, floor):
            floor = seat_on_floor(by, game, each, absent=True)
    return floor


@operation
def start_play(by: Actor, game: Game) -> Floor:
    """Start the clock. A playoff's stacks first follow the answers given since the draw."""
    tables = tables_of(game, by.now)
    if tables and tables.floor.started_at is None and (flight := flight_of(game)):
        committed, settled = _committed(game, tables.floor), _taken_off(tables.floor)
        for each in flight.playoff.seats:
            if each.player_id in tables.expected and not each.held:
                unseat(by, game, each.player)
        for player in committed:
            if player.id not in tables.numbers.keys() | settled:
                seat_on_floor(by, game, player, absent=True)
    return run_action(by, game, lambda floor: clock_controls.start(floor, RANDOM))


@operation
def come_back(by: Actor, game: Game, player: Player) -> None:
    """Return an absent player to their seat. One who only committed is signed in first."""
    tables = tables_of(game, by.now)
    if tables and player.kept.id in tables.expected and not entry_of(game, player.kept):
        sign_in(by, game, player.kept)
    else:
        run_action(by, game, lambda floor: leaving.come_back(floor, player.id, by.now))


@operation
def take_off(by: Actor, game: Game, player: Player) -> None:
    """Take a player off the tables and the sign-in list, as if they had never come."""
    if (floor := floor_of(game)) and player.id in floor.players:
        floor.require("seating")
    sign_out(by, game, player.kept)
    free_seat(by, game, player.kept)


def _committed(game: Game, floor: Floor) -> list[Player]:
    """List those who committed and have not come, who are due a stack to be blinded off."""
    if floor.rules.entry.late != "committed":
        return []
    others = {each.player_id for each in entries_of(game)} | bans_at(game.venue, game.date).keys()
    players = reserved_players(game) + committed_players(game)
    return [player for player in players if player.id not in others]


def _taken_off(floor: Floor) -> set[int]:
    standing = (event for number, _, event in floor.log if number not in floor.undone)
    return {event.player for event in standing if isinstance(event, Left)}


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
        ahead = tables.alternates_ahead_of(entry.player_id)
        if not tables.has_room_for(entry.player_id, ahead=len(ahead)):
            first = next(each.player.name for each in tables.entries if each.player_id == ahead[0])
            raise Refusal(
                f"{first} is an alternate, and goes before {name}. "
                f"If {first} has gone, take them off the list."
            )
