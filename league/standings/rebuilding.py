"""Standings straight from the results, with nothing stored: for previews, and for `check`."""

from functools import partial

from league.standings.facts import load_finishes
from league.standings.tallying import tally_up
from league.standings.terms import Terms
from scoring.boards import Board
from scoring.ranking import Standing, rank


def rebuild_standings(terms: Terms) -> dict[Board, list[Standing]]:
    """Main boards first, then by slug."""
    totals, tie_breaks = tally_up(terms).totals, terms.rules.season.tie_breaks
    return {
        board: rank(totals[board], tie_breaks, partial(load_finishes, terms, board))
        for board in sorted(totals, key=lambda board: (board.extra, board.slug, board.kind))
    }
