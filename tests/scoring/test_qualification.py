from decimal import Decimal

import pytest

from scoring.boards import Board
from scoring.eligibility import Conditions
from scoring.qualification import Group, cut_rank, qualify
from scoring.ranking import Standing
from scoring.rules_file import preset
from scoring.seats import joined
from scoring.totals import Total
from tests.scoring.cast import A, B, rules


def board(slug, order, winners="", newcomers="", extra=False):
    """In `order`, spaces part the ranks: "A BC D" is 1, 2, 2, 4. A rank is worth 10 points."""
    rows = []
    for tier in order.split():
        rank = len(rows) + 1
        for letter in tier:
            games, wins = 1 if letter in newcomers else 5, int(letter in winners)
            total = Total(ord(letter), Decimal(40 - 10 * rank), games, wins, 2, b"")
            rows.append(Standing(rank, total))
    return {Board("venue", slug, slug, extra=extra): rows}


def field(boards, season=None, banned="", options=None, **playoffs):
    return qualify(
        rules(season, {"top": 2, "winners": True} | playoffs),
        boards if isinstance(boards, Group) else Group(boards),
        Conditions(ineligible=lambda _, p: "banned" if chr(p) in banned else None, **options or {}),
    )


def seats(drawn):
    return [f"{chr(seat.player)} {seat.board.slug} {joined(seat.reasons)}" for seat in drawn.seats]


def chips(drawn):
    return {chr(seat.player): seat.chips for seat in drawn.seats}


def passed_over(drawn):
    return {chr(row.player): row.why for row in drawn.passed_over}


TWO_BARS = board("anchor", "A B C D", winners="AD") | board("bell", "B E F G", winners="B")


def test_one_seat_moves_nothing():
    drawn = field(TWO_BARS)
    assert seats(drawn) == [
        "A anchor top+winner",
        "B bell top+winner",
        "E bell top",
        "D anchor winner",
    ]
    assert [seat.seed for seat in drawn.seats] == [1, 2, 3, 4]


def test_pass_down_keeps_the_better_seat_and_passes_the_other():
    assert seats(field(TWO_BARS, duplicates="pass_down")) == [
        "A anchor top+winner",
        "B bell top+winner",
        "E bell top",
        "C anchor pass_down",
        "D anchor winner",
    ]


def test_a_seat_never_passes_to_someone_who_has_one():
    boards = board("anchor", "A B C D E", winners="C") | board("bell", "B D")
    assert "E anchor pass_down" in seats(field(boards, duplicates="pass_down"))
    assert "E anchor pass_down" in seats(field(boards, banned="A"))


def test_a_seat_passes_to_all_who_are_level():
    boards = board("anchor", "A B CD E") | board("bell", "B")
    assert set(chips(field(boards, duplicates="pass_down"))) == set("ABCD")


def test_everyone_level_at_the_cut_goes():
    assert set(chips(field(board("anchor", "A ZB D")))) == set("ABZ")


def test_listing_orders_level_seats_and_nothing_else():
    drawn = field(board("anchor", "A BC"), options={"listing": lambda player: -player})
    assert list(chips(drawn)) == list("ACB")


@pytest.mark.parametrize("duplicates", ["one_seat", "pass_down"])
def test_an_ineligible_players_rank_seat_passes_down_but_a_win_does_not(duplicates):
    drawn = field(board("anchor", "A B C D E F", winners="E"), banned="AEF", duplicates=duplicates)
    assert seats(drawn) == ["B anchor top", "C anchor pass_down"]
    assert passed_over(drawn) == {"A": "banned", "E": "banned"}


def test_a_late_venue_may_lower_the_least_games():
    boards = board("anchor", "A B C", newcomers="A") | board("bell", "D E F", newcomers="D")
    drawn = field(boards, {"minimum_games": 3}, options={"minimum_games": {"bell": 1, "anchor": 9}})
    assert set(chips(drawn)) == set("BCDE")
    assert passed_over(drawn) == {"A": "too_few_games"}


def test_each_further_qualification_earns_chips_up_to_the_cap():
    extra = {"duplicates": "extra_chips", "extra_chips": 500, "extra_chips_cap": 800}
    assert chips(field(TWO_BARS, chips=3000, **extra)) == {
        "A": 3500,
        "B": 3800,
        "D": 3000,
        "E": 3000,
    }


def test_chips_come_from_the_seats_own_board():
    drawn = field(TWO_BARS, chips=1000, chips_per_point="0.25", chips_per_knockout=50)
    assert chips(drawn)["B"] == 1000 + 8 + 100


def test_points_become_chips_and_no_points_is_no_seat():
    totals = [Total(A, Decimal(25), 1, 0, 0, b""), Total(B, Decimal(0), 1, 0, 0, b"")]
    boards = {Board("venue", "home", "home"): [Standing(1, totals[0]), Standing(2, totals[1])]}
    drawn = qualify(preset("home-league"), Group(boards))
    assert (seats(drawn), chips(drawn)) == (["A home points"], {"A": 2500})
    assert passed_over(field(boards, chips_per_point=100)) == {"B": "no_points"}


def test_extra_boards_earn_no_seats_and_have_no_cut():
    [extra], [main] = board("league", "A", extra=True), board("anchor", "A")
    assert not field(board("league", "A", extra=True)).seats
    assert cut_rank(preset("bar-league"), main, 30) == 10
    assert cut_rank(preset("bar-league"), extra, 30) is None
    assert cut_rank(preset("home-league"), main, 30) is None
