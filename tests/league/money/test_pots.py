"""Ten players a week at The Den, whose first night is the cast's Tuesday."""

from datetime import time as hour
from datetime import timedelta

import pytest

from core.database import transaction
from core.refusal import Refusal
from league.games.calendar.changes import cancel_game
from league.games.calendar.flights import cancel_flight
from league.games.calendar.recurring import add_slots
from league.games.hosting.signin import sign_in
from league.games.house_rules import adopt_preset
from league.games.results import void_result
from league.games.shootouts import possible_finals, set_final
from league.games.tables.actions import RANDOM, run_action
from league.ledger.entries import balances
from league.ledger.pots import jackpot_game, jackpot_seasons
from league.live.floor.seat_players import draw_field
from league.money.cash_up import cash_up_of, record_count
from league.money.pots import pots_of, record_hand, withdraw_hand
from league.money.statement import statement_of
from league.office.check import find_differences
from league.office.players.merging import merge_players
from league.office.playoffs.prizes import add_prizes
from league.office.seasons.closing import close_season
from league.office.seasons.editing import change_rules, edit_season, remove_season
from league.office.seasons.jackpot import start_jackpot_season
from league.office.seasons.next_season import open_successor
from league.playoffs.models import Answer
from league.playoffs.planning import edit_playoff
from league.playoffs.queries import flight_of, playoffs_of
from scoring import parse_rules
from tests.support.cast import TONIGHT, ZONE
from tests.support.door import Desk
from tests.support.money import owed_by_name, play_for_money
from venues.calendar.holidays import add_holiday
from venues.calendar.schedule import games_between
from venues.floor import clock_controls
from venues.floor.log import floor_of
from venues.game import games_on
from venues.results.report import Finisher
from venues.staff import assign_venues
from venues.venue import add_venue

WEEK = timedelta(weeks=1)
BEST, LOSING = "best_hand", "best_losing_hand"


@pytest.fixture
def den(cast):
    venue = add_venue(cast.by(), name="The Den", timezone=ZONE)
    add_slots(cast.by(), venue, TONIGHT, [hour(19)])
    assign_venues(cast.by(), cast.account("host"), [venue])
    return venue


def start(cast, den, weeks=1):
    play_for_money("home-league", den, money={"scoring_weeks": weeks})
    return start_jackpot_season(cast.by(), den, name="Season 1", first_night=TONIGHT, repeat=True)


def play(cast, den, time, week, finishers, entrants=None):
    (game,) = games_on(den, TONIGHT + week * WEEK)
    time.now = max(time.now, game.starts_at + timedelta(hours=4))
    if (flight := flight_of(game)) and not flight.playoff.season.closed:
        close_season(cast.by(), flight.playoff.season)
    cast.report(game, finishers, entrants)
    return game


def show(cast, game, player, pot, cards):
    return record_hand(cast.by(), game, player, pot, cards.split())


def won(cast, game):
    return {name: cents / 100 for name, cents in owed_by_name(cast, game).items()}


def held(season):
    return [pot.cents / 100 for pot in pots_of(season).pots]


def test_the_jackpot_follows_ties_and_corrections_of_earlier_weeks(cast, den, time):
    season, ten = start(cast, den), cast.players[:10]
    first = play(cast, den, time, 0, ten, 40)
    assert held(season) == [80, 40, 40]
    jackpot = play(cast, den, time, 1, ten)
    assert held(season) == [200, 50, 50]
    assert won(cast, jackpot) == {"Ada": 80, "Bo": 50, "Cy": 40, "Dee": 20, "Émile": 10}

    cast.report(jackpot, [cast.ada, cast.bo, Finisher(cast.cy.id, 2), *ten[3:]])
    assert won(cast, jackpot) == {"Ada": 80, "Bo": 45, "Cy": 45, "Dee": 20, "Émile": 10}
    cast.report(jackpot, ten)
    cast.report(first, ten, 65)
    assert won(cast, jackpot) == {"Ada": 95, "Bo": 65, "Cy": 50, "Dee": 25, "Émile": 15}
    cash = cash_up_of(jackpot)
    assert cash.flows == {"Buy-ins": 14000, "Pots from earlier weeks": 13000}
    assert cash.takings == sum(cash.shares.values())
    assert statement_of(season).totals["Pots"] == 15000  # for hands, which nobody showed
    assert list(find_differences()) == []


def test_on_jackpot_night_a_stack_is_its_points_with_no_first_hand_bonus(cast, den, time, visit):
    season, three = start(cast, den), cast.players[:3]
    play(cast, den, time, 0, three, 25)
    game = jackpot_game(season)
    time.now = game.starts_at
    close_season(cast.by(), season)
    for other in games_between(game.date, game.date):
        if other is not game:
            cancel_game(cast.by(), other, "Closed")
    assert "Jackpot night" in visit().get("/").text
    for player in three:
        sign_in(cast.by(), game, player)
    draw_field(cast.by(), game)
    floor = run_action(cast.by(), game, lambda floor: clock_controls.start(floor, RANDOM))
    assert floor.chips_in_play == 2500 + 2400 + 2300


def test_a_qualifier_who_accepted_is_blinded_off_and_has_an_hour_to_come(cast, den, time, visit):
    season, by = start(cast, den), cast.by
    ada, bo, cy, dee, emile, fay, gus = seven = cast.players[:7]
    play(cast, den, time, 0, seven)
    game = jackpot_game(season)
    close_season(by(), season)
    playoff = flight_of(game).playoff

    def answer(player, answer):
        with transaction():
            playoff.seat_of(player).answer = answer

    for player in (cy, dee, gus):
        answer(player, Answer.ACCEPTED)
    time.now = game.starts_at
    desk = Desk(visit("host"), game)
    assert desk.sign_in(ada) == desk.sign_in(bo) == desk.tap("draw") == ""
    answer(emile, Answer.ACCEPTED)
    answer(gus, Answer.DECLINED)
    assert desk.tap("start") == ""
    stacks = {player: each.chips for player, each in floor_of(game).players.items()}
    assert stacks == {1: 700, 2: 600, 3: 500, 4: 400, 5: 300}

    time.advance(minutes=59)
    assert desk.sign_in(cy) == desk.sign_in(emile) == ""
    assert sorted(floor_of(game).present) == [1, 2, 3, 5]
    assert "only those who committed" in desk.sign_in(fay)
    time.advance(minutes=1)
    assert "has come too late" in desk.sign_in(dee)


def test_the_jackpot_games_rules_say_that_stacks_come_from_points(cast, den, visit):
    page = visit().get(f"/games/{jackpot_game(start(cast, den)).id}/rules").text
    assert "You start with 100 chips for each point that you scored in the season." in page
    assert ("2,000:" in page, "first hand: 500" in page) == (False, False)


def test_hands_are_shared_withdrawn_and_carried_on(cast, den, time, visit):
    season, five = start(cast, den), cast.players[:5]
    ada, bo, cy, dee, emile = five
    first = play(cast, den, time, 0, five)
    show(cast, first, cy, BEST, "9s 9h 9d Ks Kh")
    show(cast, first, cy, BEST, "9s 9h 9c Ks Kh")  # a second time is no second share
    wrong = show(cast, first, ada, BEST, "As Ah Ad Ac Kh")
    jackpot = play(cast, den, time, 1, five)
    show(cast, jackpot, dee, BEST, "9c 9h 9d Kd Kc 2s 3s")
    assert won(cast, jackpot) == {"Ada": 35 + 10, "Bo": 20, "Cy": 15}
    withdraw_hand(cast.by(), wrong)
    assert won(cast, jackpot) == {"Ada": 35, "Bo": 20, "Cy": 15 + 5, "Dee": 5}
    page = visit().get("/venues/the-den").text
    assert "Dee Marsh shared it. Full house, nines full of kings" in page
    assert "Best losing hand $10 Nobody won it" in page

    following = open_successor(cast.by(), season)
    second = play(cast, den, time, 2, five)
    assert held(following) == [10, 5, 15]
    assert [pot.holders for pot in pots_of(following).pots] == [[], [], []]
    show(cast, second, emile, LOSING, "2s 2h 5d 7s 9h")
    last = play(cast, den, time, 3, five)
    assert won(cast, last)["Émile"] == 20

    # The first season's pot had a winner after all, who had two records.
    late = cast.players[5]
    cast.report(first, [ada, bo, cy, dee, late])
    show(cast, first, late, LOSING, "3s 3h 5d 7s 9h")
    assert (won(cast, jackpot)["Fay"], won(cast, last)["Émile"]) == (10, 10)
    merge_players(cast.by(), kept=cast.players[6], merged=late)
    assert won(cast, jackpot)["Gus"] == 10
    void_result(cast.by(), jackpot, based_on=1, reason="Never played")
    assert (won(cast, jackpot), won(cast, last)["Émile"]) == ({}, 15)
    assert min(balances()[pot] for pot in ("jackpot", BEST, LOSING)) == 0
    assert list(find_differences()) == []


def test_a_cancelled_jackpot_game_leaves_its_pots_and_holders_to_the_next(cast, den, time):
    season = start(cast, den)
    first = play(cast, den, time, 0, cast.players[:5])
    show(cast, first, cast.bo, BEST, "9s 9h 9d Ks Kh")
    cancel_flight(cast.by(), flight_of(jackpot_game(season)), "Snow")
    following = open_successor(cast.by(), season)
    assert following.starts_on == TONIGHT + 2 * WEEK
    assert held(following) == [10, 5, 5]
    assert [each.player for each in pots_of(following).pots[1].holders] == [cast.bo]


def test_a_hand_is_checked_on_a_page_with_no_script(cast, den, time, visit):
    start(cast, den)
    game = play(cast, den, time, 0, cast.players[:5])
    page = visit("host").get(f"/host/games/{game.id}/hands").follow("Record a hand")

    def send(cards, pot=BEST, player=cast.bo):
        return page.submit("Record the hand", pot=pot, player=str(player.id), cards=cards.split())

    twice = send("As As Ad Ac Kh")
    assert "The ace of spades is there twice" in twice.text
    assert {e["value"] for e in twice.html.select(".suit [checked]")} == {"As", "Ad", "Ac", "Kh"}
    assert "You picked none" in send("").text
    assert "cannot lose" in send("As Ks Qs Js Ts", LOSING).text
    assert "no such pot" in send("As Ks Qs Js Ts", "jackpot").text
    assert "Choose one from the list" in send("As Ks Qs Js Ts", player=cast.players[9]).text
    assert "Four aces. Bo Lind holds the pot." in send("As Ah Ad Ac Kh").text
    assert "down for Bo Lind already" in send("Kh As Ah Ad Ac").text
    assert "Ada Reyes shares the pot." in send("As Ah Ad Ac Ks", player=cast.ada).text
    after = send("As Ah Ad Ac Qs", player=cast.cy)
    assert "a better hand holds the pot" in after.text
    after = after.submit("Withdraw Ada Reyes").submit("Withdraw Bo Lind")
    assert "Cy Okafor holds it" in after.text


def test_the_preset_offers_a_season_that_skips_holidays_and_keeps_its_sixth_week(cast, den, visit):
    add_holiday(cast.by(), TONIGHT + WEEK, "St Patrick's")
    office = visit("office")
    offer = office.get("/office/venues/the-den/house-rules/presets").submit(
        "Use this preset", preset="home-league"
    )
    assert "Add a jackpot season" in office.get("/office").text
    assert "The next is" in offer.submit("Add the season", first_night="2026-03-11").text
    assert "Add a jackpot season" not in offer.submit("Add the season").text
    (season,) = jackpot_seasons(den)
    assert (season.starts_on, season.ends_on) == (TONIGHT, TONIGHT + 5 * WEEK)
    # Spring covers every venue, and had made an ordinary game there.
    (game,) = games_on(den, TONIGHT + 6 * WEEK)
    assert (game.title, game.playoff, game.time) == ("Jackpot game", True, hour(19))

    details = {"name": season.name, "starts_on": TONIGHT, "grand_prize_on": None}
    with pytest.raises(Refusal, match="played only there"):
        edit_season(cast.by(), season, ends_on=season.ends_on, venues=None, **details)
    edit_season(cast.by(), season, ends_on=game.date, venues=[den], **details)
    nights = games_between(TONIGHT + 6 * WEEK, TONIGHT + 7 * WEEK, [den])
    assert [each.playoff for each in nights] == [False, True]


def test_a_made_up_week_puts_back_the_seasons_that_follow(cast, den, time, visit):
    first = start(cast, den, weeks=2)
    open_successor(cast.by(), open_successor(cast.by(), first))
    play(cast, den, time, 0, cast.players[:3])
    form = visit("office").get(f"/office/seasons/{first.slug}/edit")
    assert "Season 1 is saved." in form.submit("Save", ends_on=str(TONIGHT + 2 * WEEK)).text

    days = [
        (each.starts_on, each.ends_on, jackpot_game(each).date) for each in jackpot_seasons(den)
    ]
    weeks = [[(day - TONIGHT) / WEEK for day in each] for each in days]
    assert weeks == [[0, 2, 3], [4, 5, 6], [7, 8, 9]]
    games = games_between(TONIGHT, TONIGHT + 9 * WEEK, [den])
    assert [each.playoff for each in games] == [False] + [False, False, True] * 3
    assert list(find_differences()) == []


def test_a_new_season_replaces_an_unplayed_one_but_not_one_under_way(cast, den, time):
    remove_season(cast.by(), cast.season)
    adopt_preset(cast.by(), "home-league")

    def begin(week):
        first = TONIGHT + week * WEEK
        return start_jackpot_season(cast.by(), den, name="One", first_night=first, repeat=False)

    begin(1)
    season = begin(0)
    assert jackpot_seasons(den) == [season]
    games = games_between(TONIGHT, TONIGHT + 9 * WEEK, [den])
    assert [each.playoff for each in games] == [False] * 5 + [True]
    play(cast, den, time, 0, cast.players[:3])
    for week in (1, 5):
        with pytest.raises(Refusal, match="One is under way"):
            begin(week)


def test_a_new_season_asks_before_it_takes_the_old_ones_prizes(cast, den, visit):
    old = start(cast, den)
    (playoff,) = playoffs_of(old)
    add_prizes(cast.by(), playoff, [1], "A ham", None)
    edit_playoff(cast.by(), playoff, playoff.name, "Bring a chair")
    form = visit("office").get("/office/add-jackpot-season")
    asked = form.submit("Add the season", name="Again")
    assert "A ham" in asked.text
    assert "its public details" in asked.text
    assert [each.name for each in jackpot_seasons(den)] == ["Season 1"]
    assert "Again is on the calendar" in asked.submit("Remove it and save").text
    assert [each.name for each in jackpot_seasons(den)] == ["Again"]


def test_a_new_season_replaces_one_whose_rules_link_two_playoffs(cast, den):
    rules = """
        [points]
        places = [10]
        [playoffs]
        name = "Bar final"
        for_each = "venue"
        top = 2
        [[more_playoffs]]
        name = "Regional"
        ways = [{ from = "Bar final", top = 2 }]
        """
    change_rules(cast.by(), start(cast, den), parse_rules(rules))
    season = start(cast, den)
    assert jackpot_seasons(den) == [season]


def test_cashing_up_a_jackpot_game_before_anyone_pays_brings_its_pot(cast, den, time):
    game = jackpot_game(start(cast, den))
    play(cast, den, time, 0, cast.players[:3])
    record_count(cast.by(), game, float_cents=0, counted_cents=600, seen=0)
    assert cash_up_of(game).flows == {"Pots from earlier weeks": 600}
    assert list(find_differences()) == []


def test_a_jackpot_game_cannot_feed_a_shootouts_final(cast, den):
    by, game = cast.by(), jackpot_game(start(cast, den))
    play_for_money("home-league", game, event={"kind": "shootout"})
    with pytest.raises(Refusal, match="pays out its season's pots"):
        set_final(by, game, possible_finals(by, game)[0])
