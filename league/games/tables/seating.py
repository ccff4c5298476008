"""Seating and unseating players who sign in or out after the seats are drawn."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from core.audit import Actor
from core.database import operation
from core.formats import format_number
from core.refusal import Refusal
from league.games.tables.actions import RANDOM, run_action
from league.games.tables.playoffs import arrival_of
from league.ledger.deals import closed_by_deal
from venues.floor import entering, events, leaving
from venues.floor.entering import Arrival
from venues.floor.events import EntrySnapshot, ReservationSnapshot, SignInSnapshot
from venues.floor.log import floor_of
from venues.floor.replay import undo
from venues.floor.state import Floor
from venues.game import Game
from venues.players.bans import bans_at
from venues.players.models import Player
from venues.results.revisions import has_result
from venues.signin.entries import entries_of, numbers_in_log, reservations_of
from venues.signin.models import Entry, Reservation

_ANYONE = Arrival(0)


class Tables:
    """A floor with its sign-in list, loaded once to answer for any number of players."""

    def __init__(self, game: Game, floor: Floor, now: datetime) -> None:
        self.game, self.floor, self.now = game, floor, now
        self.numbers = numbers_in_log(game, floor)
        self.entries, self.reservations = entries_of(game), reservations_of(game)
        waiting = [each.player_id for each in self.entries if each.waiting]
        banned = bans_at(game.venue, game.date) if waiting else {}
        self.waiting = [player for player in waiting if player not in banned]
        owed = [each.player_id for each in self.entries if not each.waiting]
        owed += [each.player_id for each in self.reservations]
        self.promised = set(owed) - self.numbers.keys()  # a seat, and not yet in it
        self.entrants = {
            each.player: each
            for number, _, event in floor.log
            if isinstance(event, events.Entered) and number not in floor.undone
            for each in event.entrants
        }

    @property
    def taken(self) -> int:
        """How many seats are in use or promised. Those who are out and posted stacks take none."""
        return len(self.floor.alive) + len(self.promised)

    @property
    def expected(self) -> list[int]:
        """The absent players who have a stack waiting."""
        floor = self.floor
        seated = ((who, number) for who, number in self.numbers.items() if number in floor.seats)
        return [who for who, number in seated if floor.players[number].absent]

    def has_room_for(self, player: int, *, ahead: int = 0) -> bool:
        room = self.game.room
        return not room or player in self.promised or self.taken + ahead < room

    def alternates_ahead_of(self, player: int) -> list[int]:
        """List the alternates ahead of a player. Someone who re-enters comes after them all."""
        line = self.waiting if self.floor.rules.entry.alternates else []
        return line[: line.index(player)] if player in line else line

    def listing(self, player: Player) -> SignInSnapshot:
        return listing_of(self.game, player.id, self.entries, self.reservations)

    def why_closed(self) -> str:
        """Say why entry is closed to anyone with no stack waiting, or nothing if it is open."""
        if has_result(self.game):
            return "The result is saved. To add a player, correct it."
        try:
            entering.enter(self.floor, _ANYONE, self.now, RANDOM)
        except Refusal as refusal:
            return refusal.message
        return closed_by_deal(self.game, self.floor)

    def why_late(self, player: Player) -> str:
        """Say that an absent player has forfeited their stack, or nothing if they have not."""
        number = self.numbers.get(player.id)
        if number is None or not self.floor.players[number].absent:
            return ""
        if number in self.floor.seats and number not in leaving.overdue_players(
            self.floor, self.now
        ):
            return ""
        return f"{player.name} has come too late, and the stack is forfeit."

    def directions(self, player: Player) -> str:
        """Say where a player sits: "Table 2, seat 5 · 9,925 chips · 75 go into the next pot"."""
        number = self.numbers.get(player.id)
        if number is None:
            return self._without_a_seat(player.id)
        if number not in self.floor.seats:
            return "Out"
        entrant, said = self.entrants[number], [str(self.floor.seats[number])]
        if entrant.claims:
            said.append("the posted stack" + _more(entrant.seeded))
        elif entrant.absent:
            said.append("their stack is on the table")
        else:
            said.append(f"{format_number(entrant.chips)} chips")
        if entrant.docked:
            said.append(f"{format_number(entrant.docked)} go into the next pot")
        return " · ".join(said)

    def _without_a_seat(self, player: int) -> str:
        if player in self.waiting:
            turn = self.waiting.index(player) + 1
            return f"Alternate {turn}" if self.floor.rules.entry.alternates else ""
        return "Give them a table on the floor" if player in self.promised else ""


def tables_of(game: Game, now: datetime) -> Tables | None:
    """Load a game's tables, or None until seats are drawn."""
    floor = floor_of(game)
    return Tables(game, floor, now) if floor and (floor.seats or floor.started_at) else None


@operation
def seat_arrival(by: Actor, tables: Tables, entry: Entry) -> None:
    """Seat someone who has just signed in, or make them wait. `tables` are from just before."""
    game, floor, player = tables.game, tables.floor, entry.player
    if number := tables.numbers.get(player.id):
        entry.waiting = False
        if why := tables.why_late(player):
            raise Refusal(why)
        if floor.players[number].absent:
            was = tables.listing(player)
            run_action(by, game, lambda floor: leaving.come_back(floor, number, by.now).noting(was))
        return
    if why := tables.why_closed():
        raise Refusal(why)
    if floor.started_at:
        entry.waiting = _must_wait(tables, player)
    # Where the host picks tables, they are still doing so until the start.
    if not entry.waiting and (floor.started_at or floor.rules.seating.draw != "host"):
        seat_on_floor(by, game, player)


@operation
def seat_on_floor(
    by: Actor,
    game: Game,
    player: Player,
    *,
    table: int | None = None,
    accessible: bool = False,
    absent: bool = False,
    was: SignInSnapshot | None = None,
) -> Floor:
    """Enter a player in the log. `was` is their listing, if taking the seat changes it."""

    def decide(floor: Floor) -> events.Entered:
        number = numbers_in_log(game, floor).get(player.id, player.id)
        entries = entries_of(game) if floor.rules.stack.bonuses else ()
        ticked = next((each.bonuses for each in entries if each.player is player), None) or ()
        wanted = Arrival(number, table=table, accessible=accessible, absent=absent, bonuses=ticked)
        return entering.enter(floor, arrival_of(game, floor, wanted), by.now, RANDOM).noting(was)

    return run_action(by, game, decide)


@operation
def seat_moved_up(by: Actor, game: Game, players: list[Player]) -> None:
    """Seat players who came off the waiting list, which happens only before the start."""
    tables = tables_of(game, by.now) if players else None
    if tables and tables.floor.rules.seating.draw != "host":
        for player in players:
            if player.id not in tables.numbers:
                seat_on_floor(by, game, player)


@operation
def unseat(by: Actor, game: Game, player: Player) -> None:
    """Take a player off the floor as if they never came. After the start, only if just seated."""
    tables = tables_of(game, by.now)
    number = tables.numbers.get(player.id) if tables else None
    if tables is None or number is None:
        return
    was = tables.listing(player)
    if tables.floor.started_at is None:
        run_action(by, game, lambda floor: leaving.take_off(floor, number).noting(was))
    elif steps := _arrival_steps(tables.floor, number):
        for step in steps[:-1]:
            run_action(by, game, partial(undo, number=step))
        run_action(by, game, lambda floor: undo(floor, steps[-1]).noting(was))
    elif not tables.floor.players[number].absent:
        raise Refusal(
            f"{player.name} has played in this game, and so stays on the list. "
            "If they are leaving, tap their name on the floor."
        )


def listing_of(
    game: Game, player: int, entries: Sequence[Entry], reservations: Sequence[Reservation]
) -> SignInSnapshot:
    """Describe a player's sign-in and reservation for the log, so an undo can restore them."""
    entry = next((each for each in entries if each.player_id == player), None)
    held = next((each for each in reservations if each.player_id == player), None)
    return SignInSnapshot(
        player=player,
        night=game.date,
        entry=EntrySnapshot.model_validate(entry, from_attributes=True) if entry else None,
        reservation=ReservationSnapshot.model_validate(held, from_attributes=True)
        if held
        else None,
        line=tuple(each.player_id for each in entries if each.waiting),
        archived=entry is not None and entry.player.archived,
    )


def _must_wait(tables: Tables, player: Player) -> bool:
    alternates = tables.floor.rules.entry.alternates
    if alternates and tables.waiting and player.id not in tables.promised:
        return True
    if not tables.has_room_for(player.id) and not alternates:
        raise Refusal(f"All {tables.game.room} seats are taken, and the game has started.")
    return not tables.has_room_for(player.id)


def _arrival_steps(floor: Floor, number: int) -> list[int]:
    """If the log ends with a player's arrival and bonuses, list those events, the latest first."""
    steps = []
    for step, _, event in reversed(floor.log):
        steps.append(step)
        if not (isinstance(event, events.ToppedUp) and event.player == number and event.name):
            return steps if _is_arrival(floor, event, number) else []
    return []


def _is_arrival(floor: Floor, last: events.Event, number: int) -> bool:
    if isinstance(last, events.Entered):
        return last.entrants[0].player == number and floor.players[number].entries == 1
    if isinstance(last, events.Returned) and last.player == number:
        return not any(
            isinstance(event, events.SteppedAway) and event.player == number
            for _, _, event in floor.log
        )
    return False


def _more(chips: int) -> str:
    return f", {'plus' if chips > 0 else 'less'} {format_number(abs(chips))}" if chips else ""
