"""From the standings of a group's boards to its playoff field."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from scoring.boards import Board
from scoring.passing_down import Queue, give_seats
from scoring.ranking import Standing
from scoring.rules import PlayoffRules, Rules
from scoring.seats import REASONS, Field, PassedOver, Qualification, Reason, Seat, starting_chips

__all__ = [
    "NO_POINTS",
    "TOO_FEW_GAMES",
    "Field",
    "PassedOver",
    "Qualification",
    "Seat",
    "cut_rank",
    "qualify",
]

TOO_FEW_GAMES = "too_few_games"
NO_POINTS = "no_points"

_Boards = Mapping[Board, Sequence[Standing]]
_Earned = defaultdict[int, list[Qualification]]


def cut_rank(rules: Rules, board: Board) -> int | None:
    """The last rank inside the cut, or None where there is no line to draw."""
    if board.extra or rules.playoffs.everyone_with_points:
        return None
    return rules.playoffs.top or None


def qualify(
    rules: Rules,
    boards: _Boards,
    *,
    ineligible: Callable[[Board, int], str | None] = lambda _board, _player: None,
    minimum_games: Mapping[str, int] = MappingProxyType({}),
    listing: Callable[[int], Any] = lambda player: player,
) -> Field:
    """The field of one playoff.

    `ineligible` says why a player cannot qualify from a board, for reasons that the standings
    do not show, such as a ban. `minimum_games` lowers the season's figure for some venues.
    `listing` orders seats that are level on rank, points and board; it never decides a seat.
    """
    eligible: dict[Board, list[Standing]] = {}
    barred: list[tuple[Board, Standing, str]] = []
    for board in sorted(boards, key=lambda board: board.slug):
        if board.extra:
            continue
        eligible[board] = []
        for standing in boards[board]:
            why = ineligible(board, standing.total.player)
            if why := why or _falls_short(rules, board, standing, minimum_games):
                barred.append((board, standing, why))
            else:
                eligible[board].append(standing)

    earned = _earn(rules.playoffs, eligible)
    passed_over = list(_passed_over(rules.playoffs, barred, earned))
    return Field(_seed(rules.playoffs, earned, listing), passed_over)


def _falls_short(
    rules: Rules, board: Board, standing: Standing, lowered: Mapping[str, int]
) -> str | None:
    needed = rules.season.minimum_games
    if standing.total.games < min(needed, lowered.get(board.venue or "", needed)):
        return TOO_FEW_GAMES
    playoffs = rules.playoffs
    if playoffs.chips_per_point and not playoffs.chips and standing.total.points <= 0:
        return NO_POINTS  # Their points would buy no stack to sit down with.
    return None


def _outright(rules: PlayoffRules, standing: Standing) -> Iterator[Reason]:
    """The reasons that seat a player whatever happens on other boards."""
    in_top = standing.rank <= rules.top
    if in_top and rules.duplicates != "pass_down":
        yield "top"
    if rules.winners and standing.total.wins:
        yield "winner"
    if rules.everyone_with_points and standing.total.points > 0 and not in_top:
        yield "points"


def _earn(rules: PlayoffRules, boards: _Boards) -> _Earned:
    earned: _Earned = defaultdict(list)
    for board, standings in boards.items():
        for standing in standings:
            for reason in _outright(rules, standing):
                earned[standing.total.player].append(Qualification.of(board, reason, standing))

    queues = {board: _queue(rules, standings, earned) for board, standings in boards.items()}
    for player, qualification in give_seats(queues, rules.top).items():
        earned[player].append(qualification)
    return earned


def _queue(rules: PlayoffRules, standings: Sequence[Standing], seated: _Earned) -> Queue:
    """A seat never passes down to someone who already has one."""
    top = [row for row in standings if row.rank <= rules.top]
    below = [row for row in standings if row.rank > rules.top and row.total.player not in seated]
    if rules.duplicates == "pass_down":
        return Queue(rules.top, top + below)
    # The top keep their seats, so the only ones to give are those of the ineligible.
    return Queue(rules.top - len(top), below)


def _passed_over(
    rules: PlayoffRules, barred: Sequence[tuple[Board, Standing, str]], earned: _Earned
) -> Iterator[PassedOver]:
    held: defaultdict[Board, list[int]] = defaultdict(list)
    for qualifications in earned.values():
        for qualification in qualifications:
            if qualification.reason in ("top", "pass_down"):
                held[qualification.board].append(qualification.rank)

    for board, standing, why in barred:
        seat_reached_them = sum(rank < standing.rank for rank in held[board]) < rules.top
        if seat_reached_them or any(_outright(rules, standing)):
            total = standing.total
            yield PassedOver(total.player, board, standing.rank, total.points, why)


def _seed(rules: PlayoffRules, earned: _Earned, listing: Callable[[int], Any]) -> list[Seat]:
    for qualifications in earned.values():
        qualifications.sort(key=lambda each: (each.merit, REASONS.index(each.reason)))
    order = sorted(earned, key=lambda player: (earned[player][0].merit, listing(player), player))
    return [
        Seat(seed, player, starting_chips(rules, earned[player]), tuple(earned[player]))
        for seed, player in enumerate(order, start=1)
    ]
