"""What the floor page can send, and the one operation that each tap stands for."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.audit import Actor
from core.database import db
from core.names import tidy
from core.refusal import Conflict, Refusal
from league.floor import door, moving
from league.floor.running import RANDOM, act
from league.web.host.payloads import Count, Key, Payload
from venues.calendar.models import Game
from venues.floor import entering, knockouts, leaving, timing
from venues.floor.balancing import MOST_TABLES
from venues.floor.events import Event, SeatKept
from venues.floor.refusals import PlayerRefusal
from venues.floor.state import Floor
from venues.floor.structure import Period
from venues.floor.tables import TableSeat
from venues.floor.undoing import undo
from venues.players.models import Player
from venues.results.report import MOST_ENTRANTS

Table = Annotated[int, Field(ge=1, le=MOST_TABLES)]
Seated = Annotated[int, Field(gt=-(10**9), lt=10**9)]  # a player, or a posted stack
Numbers = Annotated[tuple[Count, ...], Field(max_length=MOST_ENTRANTS)]
Mark = Annotated[str, Field(max_length=64)]


class Tap(Payload):
    @abstractmethod
    def run(self, by: Actor, game: Game) -> object: ...


class Decision(Tap):
    """A tap that is one event, which the floor's own rules decide."""

    def run(self, by: Actor, game: Game) -> Floor:
        return act(by, game, lambda floor: self.decide(floor, by))

    @abstractmethod
    def decide(self, floor: Floor, by: Actor) -> Event: ...


class Draw(Tap):
    action: Literal["draw"]
    accessible: Numbers = ()

    def run(self, by: Actor, game: Game) -> Floor:
        return door.draw_field(by, game, accessible=self.accessible)


class Seat(Tap):
    action: Literal["seat"]
    player: Count
    table: Table | None = None
    accessible: bool = False

    def run(self, by: Actor, game: Game) -> Floor:
        player = _numbered(self.player)
        return door.seat_player(by, game, player, table=self.table, accessible=self.accessible)


class TakeOff(Tap):
    action: Literal["take_off"]
    player: Count

    def run(self, by: Actor, game: Game) -> None:
        door.take_off(by, game, _numbered(self.player))


class Back(Tap):
    action: Literal["back"]
    player: Count

    def run(self, by: Actor, game: Game) -> None:
        door.come_back(by, game, _numbered(self.player))


class Start(Decision):
    action: Literal["start"]

    def decide(self, floor: Floor, by: Actor) -> Event:
        return timing.start(floor, RANDOM)


class PostStack(Decision):
    action: Literal["post_stack"]
    table: Table | None = None

    def decide(self, floor: Floor, by: Actor) -> Event:
        return entering.post_stack(floor, by.now, RANDOM, table=self.table)


class RemoveStack(Decision):
    action: Literal["remove_stack"]
    player: Seated
    chips: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        return entering.remove_stack(floor, self.player, self.chips)


class LateEntry(Decision):
    action: Literal["late_entry"]
    levels: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        return entering.extend_entry(floor, by.now, self.levels)


class Bonus(Decision):
    action: Literal["bonus"]
    player: Count
    name: str

    def decide(self, floor: Floor, by: Actor) -> Event:
        return entering.give_bonus(floor, self.player, self.name)


class AboutPlayer(Decision):
    action: Literal["rebuy", "add_on", "away", "keep_seat", "free_seat"]
    player: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        match self.action:
            case "rebuy":
                return entering.rebuy(floor, self.player, by.now)
            case "add_on":
                return entering.add_on(floor, self.player, by.now)
            case "away":
                return leaving.step_away(floor, self.player)
        return SeatKept(player=self.player, accessible=self.action == "keep_seat")


class Leave(Decision):
    action: Literal["withdraw", "remove"]
    player: Count
    chips: Count = 0

    def decide(self, floor: Floor, by: Actor) -> Event:
        leave = leaving.withdraw if self.action == "withdraw" else leaving.remove_absentee
        return leave(floor, self.player, self.chips)


class Bust(Payload):
    player: Count
    entry: Count  # which of theirs, so that a late arrival cannot end a re-entry
    chips: Count = 0
    hand: Count = 0


class KnockOut(Decision):
    action: Literal["knock_out"]
    busts: Annotated[tuple[Bust, ...], Field(max_length=MOST_ENTRANTS)]
    left: Count = 0  # players in the game after it, as the phone saw them

    def decide(self, floor: Floor, by: Actor) -> Event:
        for bust in self.busts:
            if floor.playing(bust.player).entries != bust.entry:
                raise PlayerRefusal("{} went out already, and has entered again.", bust.player)
        busts = [knockouts.Bust(each.player, (), each.chips, each.hand) for each in self.busts]
        return knockouts.knock_out(floor, busts)


class Credit(Decision):
    action: Literal["credit"]
    player: Count
    by: Numbers

    def decide(self, floor: Floor, by: Actor) -> Event:
        return knockouts.credit(floor, self.player, self.by)


class HandForHand(Decision):
    action: Literal["hand_for_hand"]
    on: bool

    def decide(self, floor: Floor, by: Actor) -> Event:
        return knockouts.play_hand_for_hand(floor, on=self.on)


class SetClock(Decision):
    action: Literal["pause", "resume", "more", "less"]

    def decide(self, floor: Floor, by: Actor) -> Event:
        if self.action in ("more", "less"):
            return timing.add_minutes(floor, by.now, 1 if self.action == "more" else -1)
        return (timing.pause if self.action == "pause" else timing.resume)(floor, by.now)


class ChangeLevel(Decision):
    action: Literal["skip", "go_back"]
    level: Count  # as the phone showed it, or two staff would skip two levels between them
    on_break: bool = False

    def decide(self, floor: Floor, by: Actor) -> Event:
        if floor.clock_at(by.now).period != Period(self.level, self.on_break):
            raise Conflict("The level has just changed, so the clock was left as it is.")
        return (timing.skip if self.action == "skip" else timing.go_back)(floor, by.now)


class Announce(Decision):
    action: Literal["announce"]
    text: Annotated[str, AfterValidator(tidy)]

    def decide(self, floor: Floor, by: Actor) -> Event:
        return timing.announce(self.text)


class Sighted(Payload):
    seen: Mark
    buttons: Annotated[tuple[tuple[Table, Count], ...], Field(max_length=MOST_TABLES)] = ()
    in_a_hand: Numbers = ()

    @property
    def sighting(self) -> moving.Sighting:
        return moving.Sighting(dict(self.buttons), self.in_a_hand)


class Follow(Sighted, Tap):
    action: Literal["follow"]

    def run(self, by: Actor, game: Game) -> Floor:
        return moving.follow_advice(by, game, self.seen, self.sighting)


class Overrule(Tap):
    action: Literal["overrule"]
    seen: Mark

    def run(self, by: Actor, game: Game) -> Floor:
        return moving.overrule_advice(by, game, self.seen)


class Move(Tap):
    action: Literal["move"]
    seen: Mark
    seats: Annotated[tuple[tuple[Seated, Table, Count], ...], Field(max_length=2)]  # two swap

    def run(self, by: Actor, game: Game) -> Floor:
        seats = {player: TableSeat(table, seat) for player, table, seat in self.seats}
        return moving.move_players(by, game, self.seen, seats)


class Redraw(Tap):
    action: Literal["redraw"]
    seen: Mark
    table: Table | None = None

    def run(self, by: Actor, game: Game) -> Floor:
        return moving.redraw_seats(by, game, self.seen, table=self.table)


class Undo(Decision):
    action: Literal["undo"]
    number: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        return undo(floor, self.number)


class TakeBack(Payload):
    """Undoing a tap by its key, since a phone with no connection has no number for it yet."""

    action: Literal["take_back"]
    tap: Key


class Sent(Payload):
    key: Key
    do: Annotated[
        Draw
        | Seat
        | TakeOff
        | Back
        | Start
        | PostStack
        | RemoveStack
        | LateEntry
        | Bonus
        | AboutPlayer
        | Leave
        | KnockOut
        | Credit
        | HandForHand
        | SetClock
        | ChangeLevel
        | Announce
        | Follow
        | Overrule
        | Move
        | Redraw
        | Undo
        | TakeBack,
        Field(discriminator="action"),
    ]


def _numbered(number: int) -> Player:
    if (player := db.session.get(Player, number)) is None:
        raise Refusal(f"No player has the number {number}.")
    return player
