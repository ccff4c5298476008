"""Standings straight from the results, with nothing stored: for previews, and for `check`."""

from league.standings.facts import load_adjustments, load_finishes
from league.standings.terms import Terms
from scoring.boards import Board
from scoring.ranking import Standing
from scoring.season import season_standings


def rebuild_standings(terms: Terms) -> dict[Board, list[Standing]]:
    return season_standings(terms.rules, load_finishes(terms), load_adjustments(terms))
