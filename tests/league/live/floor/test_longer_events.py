"""Counts, early endings, several days, shootouts and cancelling, on the host's pages."""

from datetime import time as hour
from datetime import timedelta

import pytest

from core.database import transaction
from core.refusal import Refusal
from league.games.calendar.changes import add_game, cancel_game
from league.games.hosting.reservations import free_seat, reserve_for_player
from league.games.house_rules import change_rules
from league.games.results import result_warnings
from league.games.shootouts import set_final
from league.games.tables.actions import run_action
from league.live.floor.final_result import confirm_result
from league.scheduler.jobs.missing_results import result_reminders
from tests.support.cast import TONIGHT
from tests.support.door import Desk, use_house
from tests.support.floor import knock_out_in_turn, start_game
from venues.calendar.schedule import missing_results
from venues.floor import ending
from venues.floor.log import floor_of
from venues.floor.places import places
from venues.house_rules.rules import amended, preset
from venues.house_rules.stored import game_rules
from venues.results.report import Finisher, ResultReport
from venues.signin.entries import entries_of, reservations_of
from venues.staff import add_cover, may_host


@pytest.fixture
def desk(cast, visit):
    return Desk(visit("host"), cast.game)


def count(page, chips):
    """From the page of all tables, through each, and back to it."""
    page = page.follow("Table 1")
    while fields := [each["name"] for each in page.html.select(".tallies input")]:
        typed = {name: str(chips[int(name.removeprefix("chips_"))]) for name in fields}
        page = page.submit("Save the table", **typed)
        assert page.status == 200, page.text
    return page


def test_the_bar_league_ends_by_the_count_after_ten_minutes_notice(cast, desk, time):
    start_game(cast.by("host"), cast.game, cast.players[:3])
    early = desk.page("/floor").follow("End early")
    assert "Give from 10" in early.submit("Give notice", amount="5").text
    counts = early.submit("Give notice").follow("Count the chips")

    page = counts.follow("Table 1").submit("Save the table", chips_1="5,000", chips_2="2k")
    assert (page.status, page.value("chips_1"), page.value("chips_2")) == (422, "5,000", "2k")
    second_phone = counts.follow("Table 1")
    assert "1 of 3" in page.submit("Save the table", chips_2="").text
    assert "2 of 3" in second_phone.submit("Save the table", chips_3="1900").text

    page = count(counts, {1: 5000, 2: 1900, 3: 1900})
    assert "10 min still to run" in page.submit("Finish the count", checked=True).text
    time.advance(minutes=10)
    assert "200 fewer than the 9,000" in page.submit("Finish the count").text
    count(counts, {1: 500, 2: 1900, 3: 1900})  # on another phone
    assert "4,700 fewer" in page.submit("Finish the count", checked=True).text

    page = count(counts, {1: 5000, 2: 1900, 3: 1900}).submit("Finish the count", checked=True)
    assert page.path.endswith("/floor/result")
    assert places(floor_of(cast.game)) == {1: 1, 2: 2, 3: 2}
    confirm_result(cast.by("host"), cast.game, based_on=0)
    assert desk.sign_in(cast.dee) == "The result is saved. To add a player, correct it."


def test_a_festival_runs_over_days_without_being_missed(cast, desk, visit, time):
    use_house(cast, "festival")
    floor = start_game(cast.by("host"), cast.game, cast.players[:12])
    cast.report(cast.second_game, cast.players[:2])
    stack = floor.rules.stack.total
    chips = dict.fromkeys(range(1, 13), stack) | {1: stack + 500, 2: stack - 500}
    stale = desk.page("/floor").follow("End the day")
    day = desk.page("/floor/day").submit("Draw the last hands")
    hands = floor_of(cast.game).notice[1].hands
    assert 3 <= hands <= 7
    assert f"{hands} more hands" in day.text
    assert "drawn already" in stale.submit("Draw the last hands").text

    count(day.follow("Count the chips"), chips).submit("Finish the count")
    desk.page("/floor/log").submit("Undo The chips were counted")
    assert "Day 1 is over" in desk.page("/floor/counts").submit("Finish the count").text

    def is_chased():
        asked = any("Anchor, Tue 10 Mar" in job.description for job in result_reminders(time.now))
        return asked, cast.game in missing_results(time.now)

    time.advance(hours=12)
    assert is_chased() == (False, False)
    time.advance(days=3)
    page = visit("host").get("/host").follow("Back to the floor").follow("Begin the next day")
    page = page.submit("Begin day 2")
    after = floor_of(cast.game)
    assert (after.day, after.clock.running) == (2, False)
    assert after.seats != floor.seats
    assert page.rows()[0] == ["Ada Reyes", *map(str, after.seats[1]), f"{stack + 500:,}"]
    assert page.follow("By chips").rows()[-1][0] == "Bo Lind"
    assert cast.game not in missing_results(time.now)

    time.advance(days=1)  # and day two was never ended
    assert cast.game in missing_results(time.now)


def test_a_cover_keeps_a_game_of_several_days_to_its_end(cast, visit, time):
    use_house(cast, "festival")
    cover = cast.account("other_host")
    for night in (cast.last_week.date, TONIGHT):
        add_cover(cast.by(), cover, cast.anchor, night)
    floor = start_game(cast.by("other_host"), cast.game, cast.players[:4])
    chips = dict.fromkeys(floor.seats, floor.rules.stack.total)
    visit("other_host").get(f"/host/games/{cast.game.id}/floor/day").submit("Draw the last hands")
    run_action(cast.by("other_host"), cast.game, lambda floor: ending.end_day(floor, chips))

    time.advance(days=13)
    page = visit("other_host").get("/host").follow("Back to the floor").follow("Begin the next day")
    page.submit("Begin day 2")
    assert floor_of(cast.game).day == 2
    assert not may_host(cover, cast.anchor, cast.last_week.date, time.now)
    time.advance(days=11)
    assert not may_host(cover, cast.anchor, TONIGHT, time.now)


def test_a_shootouts_final_takes_those_who_go_on_and_follows_corrections(cast, desk):
    use_house(cast, "casino")
    host, final = cast.by("host"), cast.second_game
    earlier = add_game(cast.by(), cast.anchor, TONIGHT, hour(15))
    for game in (earlier, cast.game):
        change_rules(host, game, amended(preset("casino"), event={"kind": "shootout"}))
    desk.page("/floor").follow("Shootout").submit("Save", final=str(final.id))
    assert game_rules(final).event.kind == "shootout_final"

    def in_final():
        return sorted(entry.player_id for entry in entries_of(final))

    cast.report(earlier, [cast.players[13], cast.players[12], cast.ada, cast.bo])
    set_final(host, earlier, final)
    assert in_final() == [1, 13, 14]

    floor = start_game(host, cast.game, cast.players[:12])  # Ada and Bo try again
    through = [who for table in floor.tables.values() for who in sorted(table.values())[:3]]
    knock_out_in_turn(host, cast.game, [p for p in cast.players[:12] if p.id not in through])
    assert in_final() == [1, 13, 14]
    confirm_result(host, cast.game, based_on=0)
    assert in_final() == sorted({13, 14, *through})

    door = Desk(desk.visitor, final)
    outsider = next(each for each in cast.players if each.id not in in_final())
    assert "has not gone on from a qualifier" in door.sign_in(outsider, id_seen=True)
    assert "has not gone on" in door.told(outsider)["refusal"]

    typed = ResultReport(1, (Finisher(outsider.id, 1),))
    assert "has not gone on" in result_warnings(final, typed)[0]

    door.tap("draw")
    cast.report(earlier, [cast.players[13], outsider, cast.bo, cast.ada, cast.players[12]])
    assert in_final() == sorted({14, outsider.id, cast.bo.id, *through})
    assert 13 not in floor_of(final).players
    assert f"{outsider.name} #{outsider.id} In the final" in door.page("/floor/shootout").text


def test_a_finalist_who_has_not_consented_has_a_seat_held_for_a_major(cast, desk):
    use_house(cast, "casino", event={"major": True})
    host, final, rules = cast.by("host"), cast.second_game, game_rules(cast.game)
    change_rules(host, cast.game, amended(rules, event={"kind": "shootout"}))
    set_final(host, cast.game, final)
    desk.sign_in(cast.ada, id_seen=True, consent=True)
    cast.report(cast.game, cast.players[:4])
    cast.report(cast.game, [cast.ada, cast.bo, cast.dee, cast.cy])

    assert [(each.player, each.consented) for each in entries_of(final)] == [(cast.ada, True)]
    assert [each.player for each in reservations_of(final)] == [cast.bo, cast.dee]
    door = Desk(desk.visitor, final)
    assert "must agree to be filmed" in door.sign_in(cast.bo, id_seen=True)
    assert door.sign_in(cast.bo, id_seen=True, consent=True) == ""


def test_a_game_that_others_have_reserved_is_not_made_a_final(cast):
    use_house(cast, "bar-league")
    by, final = cast.by(), cast.second_game
    change_rules(by, cast.game, amended(game_rules(cast.game), event={"kind": "shootout"}))
    with transaction():
        cast.anchor.takes_reservations = True
    reserve_for_player(by, final, cast.ada)
    with pytest.raises(Refusal, match="Ada Reyes reserved for"):
        set_final(by, cast.game, final)
    assert game_rules(final).event.kind == "standard"
    free_seat(by, final, cast.ada)
    set_final(by, cast.game, final)
    assert game_rules(final).event.kind == "shootout_final"


def test_the_tavern_may_cancel_a_game_and_its_host_may_put_it_back(cast, desk, time):
    use_house(cast, "tavern")
    start_game(cast.by("host"), cast.game, cast.players[:3])
    time.advance(minutes=5)
    page = (
        desk.page("/floor").follow("Cancel the game").submit("Cancel the game", reason="No power")
    )
    time.advance(minutes=30)
    assert "cancelled" in desk.tap("resume")
    assert "cancelled" in desk.sign_in(cast.dee, id_seen=True)
    assert cast.game not in missing_results(time.now + timedelta(days=1))

    page.submit("Put the game back")
    floor = floor_of(cast.game)
    assert floor.clock_at(time.now).seconds == 60 * (floor.rules.levels[0].minutes - 5)

    cancel_game(cast.by("manager"), cast.game, "Closing early")
    assert "Put the game back" not in desk.page("/floor/cancel").text
    unopened = Desk(desk.visitor, cast.second_game).page("/floor/cancel")
    assert "not on the floor" in unopened.submit("Cancel the game", reason="Tired").text
