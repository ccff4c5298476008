"""The actions that the floor page can send. Each is a payload that runs one operation."""

from abc import abstractmethod
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.audit import Actor
from core.names import tidy
from core.refusal import Conflict
from league.games.tables.actions import RANDOM, run_action
from league.live.floor import seat_players, table_moves
from league.live.floor.seat_players import start_play
from league.live.floor.undo import undo_event
from league.web.host.payloads import Count, Key, Payload
from venues.floor import clock_controls, entering, knockouts, leaving, penalties
from venues.floor.clock import Period
from venues.floor.events import Event, SeatKept
from venues.floor.state import Floor, PlayerRefusal
from venues.floor.table_seats import MOST_TABLES, TableSeat
from venues.game import Game
from venues.players.records import numbered_player
from venues.results.report import MOST_ENTRANTS

Table = Annotated[int, Field(ge=1, le=MOST_TABLES)]
Seated = Annotated[int, Field(gt=-(10**9), lt=10**9)]  # a player, or a posted stack
Numbers = Annotated[tuple[Count, ...], Field(max_length=MOST_ENTRANTS)]
TablesVersion = Annotated[str, Field(max_length=64)]


class Tap(Payload):
    @abstractmethod
    def run(self, by: Actor, game: Game) -> object: ...


class Decision(Tap):
    """A tap that is one event, which the floor's own rules decide."""

    def run(self, by: Actor, game: Game) -> Floor:
        return run_action(by, game, lambda floor: self.decide(floor, by))

    @abstractmethod
    def decide(self, floor: Floor, by: Actor) -> Event: ...


class Draw(Tap):
    action: Literal["draw"]
    accessible: Numbers = ()

    def run(self, by: Actor, game: Game) -> Floor:
        return seat_players.draw_field(by, game, accessible=self.accessible)


class SeatPlayer(Tap):
    action: Literal["seat"]
    player: Count
    table: Table | None = None
    accessible: bool = False

    def run(self, by: Actor, game: Game) -> Floor:
        player = numbered_player(self.player)
        return seat_players.seat_signed_in(
            by, game, player, table=self.table, accessible=self.accessible
        )


class TakeOff(Tap):
    action: Literal["take_off"]
    player: Count

    def run(self, by: Actor, game: Game) -> None:
        seat_players.take_off(by, game, numbered_player(self.player))


class ComeBack(Tap):
    action: Literal["back"]
    player: Count

    def run(self, by: Actor, game: Game) -> None:
        seat_players.come_back(by, game, numbered_player(self.player))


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


class GiveBonus(Decision):
    action: Literal["bonus"]
    player: Count
    name: str

    def decide(self, floor: Floor, by: Actor) -> Event:
        return entering.give_bonus(floor, self.player, self.name)


class PlayerAction(Decision):
    action: Literal["rebuy", "add_on", "away", "served", "keep_seat", "free_seat"]
    player: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        match self.action:
            case "rebuy":
                return entering.rebuy(floor, self.player, by.now)
            case "add_on":
                return entering.add_on(floor, self.player, by.now)
            case "away":
                return leaving.step_away(floor, self.player)
            case "served":
                return penalties.end_penalty(floor, self.player)
        return SeatKept(player=self.player, accessible=self.action == "keep_seat")


class Leave(Decision):
    action: Literal["withdraw", "remove"]
    player: Count
    chips: Count = 0

    def decide(self, floor: Floor, by: Actor) -> Event:
        leave = leaving.withdraw if self.action == "withdraw" else leaving.remove_absentee
        return leave(floor, self.player, self.chips)


class SentBust(Payload):
    player: Count
    entry: Count  # which of theirs, so that a late arrival cannot end a re-entry
    chips: Count = 0
    hand: Count = 0


class KnockOut(Decision):
    action: Literal["knock_out"]
    busts: Annotated[tuple[SentBust, ...], Field(max_length=MOST_ENTRANTS)]
    at: Annotated[int, Field(ge=0, lt=10**14)] | None = None  # when it was tapped, in milliseconds
    seen: Count = 0  # how much of the log the phone had heard of

    def decide(self, floor: Floor, by: Actor) -> Event:
        for bust in self.busts:
            if floor.playing(bust.player).entries != bust.entry:
                raise PlayerRefusal("{} went out already, and has entered again.", bust.player)
        busts = [knockouts.Bust(each.player, (), each.chips, each.hand) for each in self.busts]
        tapped = datetime.fromtimestamp(self.at / 1000, UTC) if self.at else by.now
        earlier = tapped if tapped < by.now else None
        return knockouts.knock_out(floor, busts, tapped_at=earlier, seen=self.seen)


class Credit(Decision):
    action: Literal["credit"]
    player: Count
    by: Numbers
    tap: Key | None = None  # the knockout's, if that had not been sent yet

    def decide(self, floor: Floor, by: Actor) -> Event:
        return knockouts.credit(floor, self.player, self.by)


class Correct(Decision):
    action: Literal["swap", "reorder"]
    player: Count
    other: Count

    def decide(self, floor: Floor, by: Actor) -> Event:
        correct = knockouts.swap if self.action == "swap" else knockouts.reorder
        return correct(floor, self.player, self.other)


class HandForHand(Decision):
    action: Literal["hand_for_hand"]
    on: bool

    def decide(self, floor: Floor, by: Actor) -> Event:
        return knockouts.play_hand_for_hand(floor, on=self.on)


class Start(Tap):
    action: Literal["start"]

    def run(self, by: Actor, game: Game) -> Floor:
        return start_play(by, game)


class SetClock(Decision):
    action: Literal["pause", "resume", "more", "less"]

    def decide(self, floor: Floor, by: Actor) -> Event:
        if self.action in ("more", "less"):
            return clock_controls.add_minutes(floor, by.now, 1 if self.action == "more" else -1)
        return (clock_controls.pause if self.action == "pause" else clock_controls.resume)(
            floor, by.now
        )


class ChangeLevel(Decision):
    action: Literal["skip", "go_back"]
    level: Count  # as the phone showed it, or two staff would skip two levels between them
    on_break: bool = False

    def decide(self, floor: Floor, by: Actor) -> Event:
        if floor.clock_at(by.now).period != Period(self.level, self.on_break):
            raise Conflict("The level has just changed, so the clock was left as it is.")
        return (clock_controls.skip if self.action == "skip" else clock_controls.go_back)(
            floor, by.now
        )


class Announce(Decision):
    action: Literal["announce"]
    text: Annotated[str, AfterValidator(tidy)]

    def decide(self, floor: Floor, by: Actor) -> Event:
        return clock_controls.announce(self.text)


class ButtonPositions(Payload):
    seen: TablesVersion
    buttons: Annotated[tuple[tuple[Table, Count], ...], Field(max_length=MOST_TABLES)] = ()
    in_a_hand: Numbers = ()

    @property
    def sighting(self) -> table_moves.TableObservation:
        return table_moves.TableObservation(dict(self.buttons), self.in_a_hand)


class Follow(ButtonPositions, Tap):
    action: Literal["follow"]

    def run(self, by: Actor, game: Game) -> Floor:
        return table_moves.follow_advice(by, game, self.seen, self.sighting)


class Overrule(Tap):
    action: Literal["overrule"]
    seen: TablesVersion

    def run(self, by: Actor, game: Game) -> Floor:
        return table_moves.overrule_advice(by, game, self.seen)


class Move(Tap):
    action: Literal["move"]
    seen: TablesVersion
    seats: Annotated[tuple[tuple[Seated, Table, Count], ...], Field(max_length=2)]  # two swap

    def run(self, by: Actor, game: Game) -> Floor:
        seats = {player: TableSeat(table, seat) for player, table, seat in self.seats}
        return table_moves.move_players(by, game, self.seen, seats)


class Redraw(Tap):
    action: Literal["redraw"]
    seen: TablesVersion
    table: Table | None = None

    def run(self, by: Actor, game: Game) -> Floor:
        return table_moves.redraw_seats(by, game, self.seen, table=self.table)


class Undo(Tap):
    action: Literal["undo"]
    number: Count

    def run(self, by: Actor, game: Game) -> Floor:
        return undo_event(by, game, self.number)


class TakeBack(Payload):
    """Undo a tap by its key, because an offline phone does not know its event number yet."""

    action: Literal["take_back"]
    tap: Key


class TapRequest(Payload):
    key: Key
    do: Annotated[
        Draw | SeatPlayer | TakeOff | ComeBack | PostStack | RemoveStack | LateEntry | GiveBonus
        | PlayerAction | Leave | KnockOut | Credit | Correct | HandForHand | Start | SetClock
        | ChangeLevel | Announce | Follow | Overrule | Move | Redraw | Undo | TakeBack,
        Field(discriminator="action"),
    ]  # fmt: skip
