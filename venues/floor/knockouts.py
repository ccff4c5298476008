"""Going out on a hand, alone or with others."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

from core.refusal import Refusal
from venues.floor.events import Credited, HandForHand, KnockedOut
from venues.floor.refusals import PlayerRefusal
from venues.floor.state import Floor


@dataclass(frozen=True)
class Bust:
    player: int
    by: tuple[int, ...] = ()
    # These matter only where several go out on one hand. A rank will do for either.
    chips: int = 0  # at the start of the hand
    hand: int = 0  # higher is better


def knock_out(floor: Floor, busts: Sequence[Bust]) -> KnockedOut:
    players = [bust.player for bust in busts]
    for player in players:
        floor.playing(player)
    floor.require("playing")
    if not players or len(set(players)) < len(players):
        raise Refusal("Choose each player who went out, once.")
    if set(players) >= set(floor.present):
        raise Refusal("Somebody must have won the hand.")
    for bust in busts:
        _check_credit(floor, bust.player, bust.by)
    if floor.rules.event.kind == "shootout":
        _check_enough_go_on(floor, players)

    def strength(bust: Bust) -> tuple[int, int]:
        return bust.chips, bust.hand if floor.rules.play.same_chips == "better_hand" else 0

    def table(bust: Bust) -> int:
        return floor.seats[bust.player].table if floor.rules.play.other_tables == "tie" else 0

    # Each table has its own order. Across tables the best tie, then the second best, and so on.
    orders = [
        [list(tied) for _, tied in groupby(sorted(there, key=strength, reverse=True), strength)]
        for _, there in groupby(sorted(busts, key=table), table)
    ]
    ranks = [
        tuple(bust.player for tied in rank for bust in tied or ()) for rank in zip_longest(*orders)
    ]
    by = {bust.player: bust.by for bust in busts if bust.by}
    return KnockedOut(players=tuple(reversed(ranks)), by=by)


def credit(floor: Floor, player: int, by: tuple[int, ...]) -> Credited:
    out = floor.last_exit(player)
    if player in floor.seats or out is None or out.how != "knockout":
        raise PlayerRefusal("{} has not been knocked out.", player)
    _check_credit(floor, player, by)
    return Credited(player=player, by=by)


def play_hand_for_hand(floor: Floor, *, on: bool) -> HandForHand:
    floor.require("playing")
    if on == floor.hand_for_hand:
        raise Refusal(f"Hand-for-hand is {'on' if on else 'off'} already.")
    if on and len(floor.tables) < 2:
        raise Refusal("With one table there is no need for hand-for-hand.")
    return HandForHand(on=on)


def _check_enough_go_on(floor: Floor, out: Sequence[int]) -> None:
    go_on = floor.rules.event.go_on
    for table, seated in floor.tables.items():
        left = len(set(seated.values()) - set(out))
        if left < len(seated) <= go_on:
            raise Refusal(f"Table {table} is down to those who go on.")
        if left < go_on < len(seated):
            raise Refusal(f"{go_on} go on from table {table}. Leave in whoever had more chips.")


def _check_credit(floor: Floor, player: int, by: tuple[int, ...]) -> None:
    if player in by or len(set(by)) < len(by):
        raise PlayerRefusal("Choose who else knocked {} out, once each.", player)
    for other in by:
        floor.entrant(other)
