"""What a ban does to reservations, the waiting list and a seat, and what its undoing gives back."""

from datetime import date
from datetime import time as at

import pytest

from league.games.bans import ban_player, lift_ban
from league.games.calendar.changes import move_game
from league.games.hosting.reservations import free_seat, reserve_for_player
from league.games.hosting.signin import admit, take_off_list
from league.ledger.payments import payments_of
from league.live.floor.penalties import give_penalty
from league.live.floor.undo import undo_event
from league.office.check import find_differences
from league.office.players.merging import merge_players, undo_merge
from league.scheduler.tick import tick
from tests.support.door import use_house
from tests.support.floor import start_game
from tests.support.money import play_for_money
from venues.game import games_on
from venues.players import bans
from venues.signin.entries import entries_of, reservations_of


@pytest.fixture
def two_seats(cast, visit):
    page = visit("office").get("/office/venues/the-anchor/edit")
    page.submit("Save", capacity="2", takes_reservations=True)


@pytest.fixture
def next_week(cast):
    return games_on(cast.anchor, date(2026, 3, 17))[0]


def listed(game):
    return [(entry.player_id, "waits" if entry.waiting else "in") for entry in entries_of(game)]


def held(game):
    return [each.player_id for each in reservations_of(game)]


def sign_in(cast, *numbers):
    for number in numbers:
        admit(cast.by("host"), cast.game, number)


def test_a_freed_seat_passes_the_banned_and_the_host_is_told_why(cast, two_seats, visit):
    sign_in(cast, 1, 2, 3, 4)
    office, host = visit("office"), visit("host")
    for number in (2, 3):
        office.get(f"/office/players/{number}/ban").submit("Ban", reason="Side bets")
    page = host.get(f"/host/games/{cast.game.id}/sign-in").submit("Take off Ada Reyes")
    assert listed(cast.game) == [(2, "in"), (4, "in")]
    assert "Cy Okafor is banned from the league: Side bets. They are off the waiting" in page.text
    seated = "Bo Lind is banned from the league: Side bets. They are still checked in."
    assert seated in page.text
    assert seated in host.get("/host/cards/2").text


def test_a_ban_frees_only_the_reservations_that_it_covers(cast, two_seats, next_week, visit):
    at_the_bell = games_on(cast.bell, date(2026, 3, 12))[0]
    for game in (cast.game, next_week, at_the_bell):
        reserve_for_player(cast.by(), game, cast.ada)
    sign_in(cast, 2, 3)
    page = visit("manager").get("/manage/venues/the-anchor/bans")
    page.submit("Ban", player="Ada Reyes", reason="Rude", ends_on="2026-03-16")
    assert (held(cast.game), held(next_week), held(at_the_bell)) == ([], [1], [1])
    assert listed(cast.game) == [(2, "in"), (3, "in")]
    ban_player(cast.by(), cast.ada, None, reason="Side bets")
    assert (held(next_week), held(at_the_bell)) == ([], [])


def test_lifting_the_last_ban_gives_back_their_turn_and_seat(cast, two_seats, next_week, visit):
    sign_in(cast, 1, 2, 3, 4)
    reserve_for_player(cast.by(), next_week, cast.cy)
    before = listed(cast.game)
    first, _ = (ban_player(cast.by(), cast.cy, v, reason="A slip") for v in (None, cast.anchor))
    lift_ban(cast.by(), first)
    assert (listed(cast.game), held(next_week)) == ([(1, "in"), (2, "in"), (4, "waits")], [])
    visit("office").get("/office/players/3").submit("Lift")
    assert (listed(cast.game), held(next_week)) == (before, [3])


def test_a_seat_that_has_gone_to_another_stays_theirs(cast, two_seats):
    reserve_for_player(cast.by(), cast.game, cast.ada)
    sign_in(cast, 2, 3)
    lift_ban(cast.by(), ban_player(cast.by(), cast.ada, None, reason="A slip"))
    assert (listed(cast.game), held(cast.game)) == ([(2, "in"), (3, "in")], [])
    take_off_list(cast.by(), cast.game, 3)
    assert held(cast.game) == []


def test_an_ejection_frees_their_reservation_until_it_is_undone(cast, next_week):
    host = cast.by("host")
    use_house(cast, "casino")
    reserve_for_player(host, next_week, cast.ada)
    start_game(host, cast.game, cast.players[:3])
    incident = give_penalty(
        host, cast.game, cast.ada, "Deliberate misconduct", "venue_ban", chips=0
    )
    assert held(next_week) == []
    floor = undo_event(host, cast.game, incident.number)
    assert held(next_week) == [1]
    undo_event(host, cast.game, len(floor.log))
    assert held(next_week) == []


@pytest.mark.parametrize("keep_the_banned", [True, False])
def test_merging_with_a_banned_record_frees_them_until_undone(cast, next_week, keep_the_banned):
    ban_player(cast.by(), cast.bo, None, reason="Side bets")
    reserve_for_player(cast.by(), next_week, cast.ada)
    pair = (cast.bo, cast.ada) if keep_the_banned else (cast.ada, cast.bo)
    merge = merge_players(cast.by(), *pair)
    assert held(next_week) == []
    undo_merge(cast.by(), merge)
    assert held(next_week) == [1]


def test_a_merged_player_holds_one_seat_and_the_undo_gives_back_both(cast, next_week):
    for game, player in ((next_week, cast.ada), (next_week, cast.bo), (cast.game, cast.ada)):
        reserve_for_player(cast.by(), game, player)
    sign_in(cast, 2)
    merge = merge_players(cast.by(), cast.ada, cast.bo)
    assert (held(next_week), held(cast.game), listed(cast.game)) == ([1], [], [(1, "in")])
    undo_merge(cast.by(), merge)
    assert (held(next_week), held(cast.game), listed(cast.game)) == ([1, 2], [1], [(2, "in")])


def test_a_seat_given_up_after_a_merge_does_not_come_back_with_a_lifted_ban(cast):
    reserve_for_player(cast.by(), cast.game, cast.ada)
    sign_in(cast, 2)
    merge_players(cast.by(), cast.ada, cast.bo)  # which takes her reservation, as she is there
    take_off_list(cast.by(), cast.game, 1)
    lift_ban(cast.by(), ban_player(cast.by(), cast.ada, None, reason="Rude"))
    assert (held(cast.game), listed(cast.game)) == ([], [])


def test_a_venue_says_when_every_seat_is_reserved(cast, visit, next_week):
    def page():
        return visit().get("/venues/the-anchor").text

    visit("office").get("/office/venues/the-anchor/edit").submit("Save", capacity="2")
    assert "2 seats, first come, first served." in page()
    reserve_for_player(cast.by(), next_week, cast.ada)
    assert "Every seat" not in page()
    reserve_for_player(cast.by(), next_week, cast.bo)
    assert "Every seat at 7 pm is taken" in page()
    assert "first come" not in page()


def test_a_game_moved_into_a_ban_frees_their_seat(cast, next_week):
    for player in (cast.ada, cast.bo):
        reserve_for_player(cast.by(), next_week, player)
    ban = ban_player(cast.by(), cast.ada, None, reason="Rude", ends_on=date(2026, 3, 16))
    assert held(next_week) == [1, 2]
    move_game(cast.by(), next_week, date(2026, 3, 16), next_week.time)
    assert held(next_week) == [2]
    lift_ban(cast.by(), ban)
    assert held(next_week) == [2, 1]


def test_a_ban_seats_nobody_in_a_played_game_and_lifting_it_gives_the_places_back(cast, two_seats):
    reserve_for_player(cast.by(), cast.game, cast.ada)
    sign_in(cast, 2, 3, 4)
    cast.report(cast.game, [cast.bo])
    before = held(cast.game), listed(cast.game)
    given = [ban_player(cast.by(), p, None, reason="Side bets") for p in (cast.ada, cast.dee)]
    assert (held(cast.game), listed(cast.game)) == ([], before[1][:2])
    for ban in given:
        lift_ban(cast.by(), ban)
    assert (held(cast.game), listed(cast.game)) == before


def test_a_ban_from_before_an_upgrade_frees_its_seat_at_the_first_tick(cast, next_week, time):
    for player in (cast.ada, cast.bo):
        reserve_for_player(cast.by(), next_week, player)
    bans.ban_player(cast.by(), cast.ada, None, reason="Side bets")
    tick(time.now)
    assert held(next_week) == [2]


def test_a_ban_seats_nobody_once_the_night_is_over(cast, two_seats, visit, time):
    sign_in(cast, 1, 2, 3, 4)
    ban = bans.ban_player(cast.by(), cast.cy, None, reason="Side bets")
    time.advance(days=1)
    visit("office").get("/office/venues/the-anchor/edit").submit("Save", capacity="9")
    tick(time.now)
    assert listed(cast.game) == [(1, "in"), (2, "in"), (4, "waits")]
    lift_ban(cast.by(), ban)
    assert listed(cast.game) == [(1, "in"), (2, "in"), (3, "waits"), (4, "waits")]


def test_whoever_gets_a_freed_seat_pays_for_it(cast, two_seats):
    play_for_money(entry={"in_person": False})
    reserve_for_player(cast.by(), cast.game, cast.ada)
    sign_in(cast, 2, 3)
    free_seat(cast.by(), cast.game, cast.ada)
    assert [each.player_id for each in payments_of(cast.game)] == [2, 3]


def test_a_new_time_on_the_same_night_keeps_the_sign_ins_in_order(cast, time):
    sign_in(cast, 1, 2)
    time.advance(minutes=5)
    move_game(cast.by(), cast.game, cast.game.date, at(18))
    assert (len(listed(cast.game)), list(find_differences())) == (2, [])
