"""A playoff's field: who has a seat, why, and with how many chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, Self, get_args

from scoring.boards import Board
from scoring.numbers import ARITHMETIC, ZERO, round_points
from scoring.ranking import Standing
from scoring.rules import MAX_CHIPS, PlayoffRules

Reason = Literal["top", "pass_down", "winner", "points"]
REASONS: tuple[Reason, ...] = get_args(Reason)


@dataclass(frozen=True, slots=True)
class Qualification:
    board: Board
    reason: Reason
    rank: int
    points: Decimal
    wins: int
    knockouts: int = 0

    @classmethod
    def of(cls, board: Board, reason: Reason, standing: Standing) -> Self:
        total = standing.total
        return cls(board, reason, standing.rank, total.points, total.wins, total.knockouts)

    @property
    def merit(self) -> tuple[int, Decimal, str]:
        """Lower is better: rank, then points, then the board's slug."""
        return self.rank, self.points.copy_negate(), self.board.slug


@dataclass(frozen=True, slots=True)
class Seat:
    seed: int
    player: int
    chips: int
    qualifications: tuple[Qualification, ...]  # Best first.

    @property
    def board(self) -> Board:
        return self.qualifications[0].board

    @property
    def reason(self) -> str:
        """Each distinct reason, as in "top+winner"."""
        earned = {qualification.reason for qualification in self.qualifications}
        return "+".join(reason for reason in REASONS if reason in earned)


@dataclass(frozen=True, slots=True)
class PassedOver:
    """Someone who would have qualified from this board, had they been eligible."""

    player: int
    board: Board
    rank: int
    points: Decimal
    why: str


@dataclass(frozen=True, slots=True)
class Field:
    seats: list[Seat]
    passed_over: list[PassedOver]


def starting_chips(rules: PlayoffRules, qualifications: Sequence[Qualification]) -> int:
    """Points and knockouts come from the best qualification's board alone: they never carry."""
    best = qualifications[0]
    for_points = ARITHMETIC.multiply(rules.chips_per_point, max(best.points, ZERO))
    for_knockouts = rules.chips_per_knockout * best.knockouts
    extra = rules.extra_chips * (len(qualifications) - 1)
    if rules.extra_chips_cap is not None:
        extra = min(extra, rules.extra_chips_cap)
    return min(rules.chips + int(round_points(for_points, 0)) + for_knockouts + extra, MAX_CHIPS)
