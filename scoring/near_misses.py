"""Who only just failed to qualify from a board, and by what."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from scoring.boards import Board
from scoring.eligibility import Pool
from scoring.ranking import Standing
from scoring.rules import PlayoffRules
from scoring.seats import NearMiss, Qualification

NEAR = 3  # Ranks below the cut.


def near_misses(
    rules: PlayoffRules,
    pool: Pool,
    held: Mapping[Board, Sequence[Qualification]],
    seated: Collection[int],
) -> Iterator[NearMiss]:
    """Where a venue's seats were cut, "near" is counted from where its cut would have been."""
    if not rules.seats_by_rank:
        return
    last = max(held[pool.board], key=lambda each: each.rank, default=None)
    usual = rules.top_of(len(pool.eligible) + len(pool.barred))
    reach = max(usual, last.rank if last else 0)
    waiting = pool.without(seated)
    # The first in line is always told, however many tied or won their way in above them.
    reach = max(reach + NEAR, waiting[0].rank if waiting else 0)
    for row in waiting:
        total = row.total
        if row.rank <= reach or (pool.cancelled and rules.winners and total.wins):
            gap = last.points - total.points if last else None
            lost_on = _lost_on(pool, last, row) if last and gap == 0 else None
            yield NearMiss(total.player, pool.board, row.rank, total.points, pool.top, gap, lost_on)


def _lost_on(pool: Pool, last: Qualification, row: Standing) -> str | None:
    """Known only between neighbours: further apart, an earlier tie-break may have decided."""
    everyone = [*pool.eligible, *(standing for standing, _ in pool.barred)]
    neighbours = not any(last.rank < each.rank < row.rank for each in everyone)
    return row.behind_on if neighbours else None
