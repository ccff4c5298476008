from datetime import date

import pytest

from core.database import transaction
from league.office.playoffs.prizes import add_prizes, edit_prize
from league.playoffs.prizes.awarding import pass_over, undo_decision
from league.playoffs.prizes.queries import awards_of
from league.playoffs.prizes.vouchers import collect_voucher, set_last_day
from league.scheduler.tick import tick
from tests.support.championship import announced, flight_at
from tests.support.inviting import mails, settle

PROMISED = date(2026, 12, 24)


@pytest.fixture
def award(cast):
    playoff = announced(cast)
    add_prizes(cast.by(), playoff, [1], "Trip", 30)
    cast.report(flight_at(cast, playoff).game, [cast.ada, cast.bo])
    return awards_of(playoff)[0]


def give_days(cast, award, days):
    edit_prize(cast.by(), award.prize, place=1, title="Trip", valid_days=days)


def test_a_last_day_set_by_hand_outlasts_a_change_to_the_prize(cast, visit, award):
    office = visit("office")
    give_days(cast, award, 10)
    assert award.expires_on == date(2026, 3, 20)
    set_last_day(cast.by(), award, PROMISED)
    office.get(f"/office/prizes/{award.prize_id}").submit("Save", valid_days="60")
    assert (award.prize.valid_days, award.expires_on) == (60, PROMISED)
    pass_over(cast.by(), award.flight, cast.ada, "A mix-up")
    undo_decision(cast.by(), award.flight, cast.ada)
    assert (award.voided_at, award.expires_on) == (None, PROMISED)


@pytest.mark.parametrize(("held", "void", "gained"), [(5, 0, 0), (40, 3, 0), (5, 3, 8)])
def test_a_voucher_that_comes_back_starts_again_only_if_it_lost_time(
    cast, time, award, held, void, gained
):
    last_day = award.expires_on
    time.advance(days=held)
    pass_over(cast.by(), award.flight, cast.ada, "A slip")
    time.advance(days=void)
    undo_decision(cast.by(), award.flight, cast.ada)
    assert (award.voided_at, (award.expires_on - last_day).days) == (None, gained)


def test_a_collected_voucher_keeps_its_last_day(cast, award):
    collect_voucher(cast.by(), award)
    give_days(cast, award, 10)
    assert award.expires_on == date(2026, 4, 9)


def test_a_winner_who_has_the_voucher_is_told_its_new_last_day(cast, time, award):
    with transaction():
        cast.ada.email = "ada@example.org"
    time.advance(hours=3)
    tick(time.now)
    settle()
    give_days(cast, award, 10)
    _, update = mails("voucher", cast.ada)
    assert "has a new last day" in update.text
    assert "20 Mar 2026" in update.text
