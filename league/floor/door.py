"""Who enters the floor, and with what."""

from collections.abc import Collection

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.floor.running import RANDOM, act
from league.hosting.signin import sign_out
from venues.calendar.models import Game
from venues.floor import entering, leaving
from venues.floor.entering import Arrival
from venues.floor.events import Entered
from venues.floor.log import floor_of
from venues.floor.state import Floor
from venues.players.models import Player
from venues.players.records import kept_numbers
from venues.signin.entries import entries_of
from venues.signin.models import Entry


def unseated(game: Game, floor: Floor) -> list[Entry]:
    """Signed in or on the waiting list, and not yet in the game. In order of arrival."""
    entered = floor.players.keys() | kept_numbers(floor.players.keys()).values()
    return [entry for entry in entries_of(game) if entry.player_id not in entered]


@operation
def draw_field(by: Actor, game: Game, *, accessible: Collection[int] = ()) -> Floor:
    """The first draw, of everyone who is signed in and not on the waiting list."""
    arrivals = [
        Arrival(entry.player_id, accessible=entry.player_id in accessible)
        for entry in entries_of(game)
        if not entry.waiting
    ]
    return act(by, game, lambda floor: entering.seat_field(floor, arrivals, RANDOM))


@operation
def seat_player(
    by: Actor, game: Game, player: Player, *, table: int | None = None, accessible: bool = False
) -> Floor:
    """One more: someone whose table the host picks, a latecomer, an alternate, or a re-entry."""
    entry = next((each for each in entries_of(game) if each.player is player.kept), None)
    if entry is None:
        raise Refusal(f"{player.name} is not signed in.")

    def decide(floor: Floor) -> Entered:
        if entry.waiting:
            _call_alternate(game, floor, entry)
        arrival = Arrival(player.id, table=table, accessible=accessible)
        return entering.enter(floor, arrival, by.now, RANDOM)

    return act(by, game, decide)


@operation
def take_off(by: Actor, game: Game, player: Player) -> None:
    """Off the tables and off the sign-in list, as if they had never come."""
    floor = floor_of(game)
    if floor and player.id in floor.players:
        act(by, game, lambda floor: leaving.take_off(floor, player.id))
    sign_out(by, game, player.kept)


def _call_alternate(game: Game, floor: Floor, entry: Entry) -> None:
    if not floor.rules.entry.alternates:
        raise Refusal(f"{entry.player.name} is on the waiting list, and the game is full.")
    if game.room and len(floor.seats) >= game.room:
        raise Refusal(f"{entry.player.name} must wait until a knockout frees a seat.")
    entry.waiting = False
