"""Giving out the seats that boards award by rank, by deferred acceptance.

A board offers a seat to anyone with fewer than its number of seats held above them, so one
player's refusal never takes an offer from another. That is why the outcome cannot depend on
the order of the boards, as it would if each were simply filled in turn.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scoring.boards import Board
from scoring.ranking import Standing
from scoring.seats import Qualification


@dataclass(frozen=True, slots=True)
class Queue:
    """A board's seats to give, and who may have them, in order of rank."""

    seats: int
    standings: list[Standing]


def give_seats(queues: Mapping[Board, Queue], top: int) -> dict[int, Qualification]:
    """The one seat that each player holds when nothing more moves."""
    released: dict[Board, set[int]] = {board: set() for board in queues}
    while True:
        offers: defaultdict[int, list[Qualification]] = defaultdict(list)
        for board, queue in queues.items():
            for standing in _offered(queue, released[board]):
                offer = Qualification.of(
                    board, "top" if standing.rank <= top else "pass_down", standing
                )
                offers[standing.total.player].append(offer)

        if all(len(held) == 1 for held in offers.values()):
            return {player: held[0] for player, held in offers.items()}
        for player, held in offers.items():
            for offer in sorted(held, key=lambda offer: offer.merit)[1:]:
                released[offer.board].add(player)


def _offered(queue: Queue, released: set[int]) -> Iterator[Standing]:
    """Enough players to fill the seats, and all who are level with the last of them."""
    last_rank = None
    willing = (row for row in queue.standings if row.total.player not in released)
    for offers_made, standing in enumerate(willing):
        if offers_made >= queue.seats and standing.rank != last_rank:
            return
        last_rank = standing.rank
        yield standing
