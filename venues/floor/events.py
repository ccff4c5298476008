"""The events of a game's log. They are stored as JSON, so their kinds and fields are permanent.

An event holds its outcome (the seats drawn, the chips given), never the rule that led to it. So a
log replays alike whatever becomes of the house rules.
"""

from datetime import date, datetime
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

from venues.floor.table_seats import TableSeat
from venues.house_rules.play import Penalty

# By player number. A posted stack has a negative one until someone claims it.
Seats = dict[int, TableSeat]
Counts = dict[int, int]

LeaveReason = Literal["taken_off", "no_show", "withdrew", "away_too_long"]


class FrozenModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class EntrySnapshot(FrozenModel):
    id: int
    waiting: bool
    signed_in_at: datetime
    id_age: int | None
    consented: bool


class ReservationSnapshot(FrozenModel):
    id: int
    made_at: datetime


class SignInSnapshot(FrozenModel):
    """How one player stood on the sign-in list, so that an undo can restore it."""

    player: int
    night: date
    entry: EntrySnapshot | None = None
    reservation: ReservationSnapshot | None = None
    line: tuple[int, ...] = ()  # all who were waiting
    archived: bool = False  # the player was, though signed in


class DoorEvent(FrozenModel):
    """An event that may come with a change to the sign-in list. Replay does not read `was`."""

    was: SignInSnapshot | None = None

    def noting(self, was: SignInSnapshot | None) -> Self:
        return self.model_copy(update={"was": was})


class Opened(FrozenModel):
    kind: Literal["opened"] = "opened"
    seed: int  # so that every phone is offered the same moves


class ToppedUp(FrozenModel):
    kind: Literal["topped_up"] = "topped_up"
    player: int
    what: Literal["bonus", "bonus_back", "rebuy", "add_on"]
    chips: int  # below zero for a bonus that is taken back
    name: str = ""  # a bonus's


class Entrant(FrozenModel):
    player: int
    seat: TableSeat
    chips: int
    docked: int = 0  # taken from the stack, and put in the next pot
    claims: int | None = None  # a posted stack, whose chips are in play already
    seeded: int = 0  # added to that stack, to make it a playoff's seeded one
    absent: bool = False  # committed, and blinded off until they come
    accessible: bool = False  # keeps this table seat wherever that can be done
    bonuses: tuple[ToppedUp, ...] = ()  # ticked at the door


class Entered(DoorEvent):
    kind: Literal["entered"] = "entered"
    entrants: tuple[Entrant, ...]


class StackPosted(FrozenModel):
    kind: Literal["stack_posted"] = "stack_posted"
    stack: int
    seat: TableSeat
    chips: int


class StackRemoved(FrozenModel):
    kind: Literal["stack_removed"] = "stack_removed"
    stack: int
    chips: int


class SeatKept(FrozenModel):
    kind: Literal["seat_kept"] = "seat_kept"
    player: int
    accessible: bool


class EntryExtended(FrozenModel):
    kind: Literal["entry_extended"] = "entry_extended"
    levels: int  # until this one ends. With 0, late entry is closed.


class Started(FrozenModel):
    kind: Literal["started"] = "started"
    seconds: float
    bonuses: tuple[ToppedUp, ...] = ()
    button: int | None = None  # where one draw serves all tables


class ClockSet(FrozenModel):
    kind: Literal["clock_set"] = "clock_set"
    why: Literal["pause", "resume", "time", "skip", "back", "rules"]
    level: int
    on_break: bool
    seconds: float
    running: bool


class Announced(FrozenModel):
    kind: Literal["announced"] = "announced"
    text: str  # empty takes it down


class Moved(FrozenModel):
    kind: Literal["moved"] = "moved"
    why: Literal["balance", "break", "host"]
    seats: Seats


class Redrawn(FrozenModel):
    kind: Literal["redrawn"] = "redrawn"
    seats: Seats
    table: int | None = None  # or all of them
    button: int | None = None
    pauses: bool = False


class Overruled(FrozenModel):
    kind: Literal["overruled"] = "overruled"
    what: Literal["move", "redraw"]


class HandForHand(FrozenModel):
    kind: Literal["hand_for_hand"] = "hand_for_hand"
    on: bool


class KnockedOut(FrozenModel):
    kind: Literal["knocked_out"] = "knocked_out"
    players: tuple[tuple[int, ...], ...]  # from the worst place up; those together are tied
    by: dict[int, tuple[int, ...]] = {}
    tapped_at: datetime | None = None  # where that was before it arrived


class Credited(FrozenModel):
    kind: Literal["credited"] = "credited"
    player: int
    by: tuple[int, ...]  # several split the bounty; the first has the knockout


class Swapped(FrozenModel):
    """A correction: the wrong player was knocked out."""

    kind: Literal["swapped"] = "swapped"
    wrong: int
    right: int
    seat: TableSeat | None = None  # for the wrong one, unless the right one is out too


class Reordered(FrozenModel):
    kind: Literal["reordered"] = "reordered"
    player: int
    other: int
    above: bool  # the player finishes just above the other, or just below


class SteppedAway(FrozenModel):
    kind: Literal["stepped_away"] = "stepped_away"
    player: int
    for_good: bool = False


class Returned(DoorEvent):
    """A player came back to the table, or one who had committed arrived."""

    kind: Literal["returned"] = "returned"
    player: int


class Left(DoorEvent):
    kind: Literal["left"] = "left"
    player: int
    how: LeaveReason
    removed: int = 0  # chips out of play
    shared: int = 0  # chips for each of the others


class Penalised(FrozenModel):
    kind: Literal["penalised"] = "penalised"
    player: int
    offence: str
    penalty: Penalty
    hands: int = 0
    fine_cents: int = 0
    removed: int = 0
    placed: bool = True
    forfeits_bounties: bool = False


class PenaltyServed(FrozenModel):
    kind: Literal["penalty_served"] = "penalty_served"
    player: int


class Exchange(FrozenModel):
    """One player's part in a colour-up."""

    player: int
    gave: int  # small chips
    got: int  # large ones
    cards: tuple[str, ...] = ()  # none where real ones were dealt
    saved: bool = False  # from being raced out


class ChipsChanged(FrozenModel):
    kind: Literal["chips_changed"] = "chips_changed"
    why: Literal["colour_up"]
    chips: int  # added to those in play, or taken from them
    table: int | None = None
    value: int | None = None  # of the chip that a colour-up took out
    exchanges: tuple[Exchange, ...] = ()


class Counted(FrozenModel):
    """A count of everyone's chips, whose sum becomes the chips in play."""

    kind: Literal["counted"] = "counted"
    counts: Counts
    ends: Literal["day", "game"] | None = None


class NoticeGiven(FrozenModel):
    kind: Literal["notice_given"] = "notice_given"
    ends: Literal["day", "game"]
    minutes: int = 0
    hands: int = 0


class DayBegan(FrozenModel):
    kind: Literal["day_began"] = "day_began"
    seats: Seats
    button: int | None = None


class Undone(DoorEvent):
    """Leaves an earlier event out of the replay. Undoing this puts that event back."""

    kind: Literal["undone"] = "undone"
    number: int


Event = Annotated[
    Opened
    | Entered
    | StackPosted
    | StackRemoved
    | ToppedUp
    | SeatKept
    | EntryExtended
    | Started
    | ClockSet
    | Announced
    | Moved
    | Redrawn
    | Overruled
    | HandForHand
    | KnockedOut
    | Credited
    | Swapped
    | Reordered
    | SteppedAway
    | Returned
    | Left
    | Penalised
    | PenaltyServed
    | ChipsChanged
    | Counted
    | NoticeGiven
    | DayBegan
    | Undone,
    Field(discriminator="kind"),
]


class LoggedEvent(NamedTuple):
    number: int  # from 1, within the game
    at: datetime
    event: Event
