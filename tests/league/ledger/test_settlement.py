"""The books follow whatever happens to a game."""

from datetime import timedelta

import pytest
from sqlalchemy import delete, event, func, select, update

from core.database import db, transaction
from core.refusal import Refusal
from league.games.calendar.changes import cancel_game, cancel_night, put_back_game
from league.games.calendar.result_moves import move_result
from league.games.hosting.signin import sign_in, sign_out
from league.games.house_rules import change_rules
from league.games.results import void_result
from league.games.shootouts import possible_finals, set_final
from league.games.tables.actions import RANDOM, run_action
from league.ledger.entries import owed
from league.ledger.models import LedgerEntry, Payment
from league.ledger.payments import payments_of
from league.ledger.settlement import settle
from league.live.floor.final_result import confirm_result
from league.money.cash_up import record_count
from league.money.check_books import book_differences
from league.money.desk import register
from league.money.handovers import hand_over
from league.money.refunds import move_buy_in
from league.office.players.merging import merge_players, undo_merge
from league.office.players.splitting import split_player
from tests.support.cast import TONIGHT
from tests.support.floor import knock_out_in_turn, start_game
from tests.support.money import accounts, owed_by_name, play_for_money
from venues.floor import entering, leaving
from venues.floor.knockouts import Bust, knock_out
from venues.floor.penalties import penalise
from venues.floor.replay import undo
from venues.game import games_on
from venues.house_rules.play import Offence
from venues.house_rules.rules import preset
from venues.results.report import Finisher

BOUNTY = {"bounty_cents": 2500}


def count(model=LedgerEntry, **where):
    return db.session.scalar(select(func.count()).select_from(model).filter_by(**where))


def put_out(cast, player, penalty, **offence):
    rude = Offence(name="Rudeness", **offence)
    return run_action(cast.by(), cast.game, lambda floor: penalise(floor, player.id, rude, penalty))


def test_a_game_on_the_floor_pays_prizes_and_bounties_and_follows_an_undo(cast):
    play_for_money(money=BOUNTY)
    by, game, (ada, bo, cy, dee, emile) = cast.by("host"), cast.game, cast.players[:5]
    start_game(by, game, cast.players[:5])
    assert accounts(game) == {"cash": -72500, "prizes": 50000, "fees": 10000, "bounties": 12500}

    floor = knock_out_in_turn(by, game, [emile], killer=dee)
    assert owed_by_name(cast, game) == {"Dee": 2500}
    run_action(by, game, lambda now: undo(now, len(floor.log)))
    assert (owed_by_name(cast, game), count(correction=True)) == ({}, 1)

    run_action(by, game, lambda floor: knock_out(floor, [Bust(emile.id, (ada.id, bo.id, cy.id))]))
    knock_out_in_turn(by, game, [dee, cy, bo], killer=ada)
    confirm_result(by, game, based_on=0)
    assert owed_by_name(cast, game) == {"Ada": 32500 + 834 + 10000, "Bo": 17500 + 833, "Cy": 833}

    entries = count()
    settle(by, game)
    assert (count(), list(book_differences())) == (entries, [])


@pytest.mark.parametrize(
    ("penalty", "moves_up", "won", "house"),
    [
        ("disqualification", False, {"Ada": 32500, "Bo": 17500}, None),
        ("ejection", False, {"Ada": 32500}, 17500),
        ("ejection", True, {"Ada": 32500, "Cy": 17500}, None),
    ],
)
def test_being_put_out_in_the_money(cast, penalty, moves_up, won, house):
    play_for_money(conduct={"ejection_moves_up": moves_up})
    start_game(cast.by(), cast.game, cast.players[:5])
    knock_out_in_turn(cast.by(), cast.game, cast.players[4:1:-1])
    put_out(cast, cast.bo, penalty)
    confirm_result(cast.by(), cast.game, based_on=0)
    assert (owed_by_name(cast, cast.game), accounts(cast.game).get("house")) == (won, house)


def test_hiding_a_bounty_forfeits_them_all_and_walking_away_keeps_them(cast):
    play_for_money(money=BOUNTY)
    by, game = cast.by(), cast.game
    start_game(by, game, cast.players[:5])
    knock_out_in_turn(by, game, [cast.players[4]], killer=cast.cy)
    knock_out_in_turn(by, game, [cast.dee], killer=cast.bo)
    put_out(cast, cast.cy, "disqualification", forfeits_bounties=True)
    run_action(by, game, lambda floor: leaving.withdraw(floor, cast.bo.id))
    knock_out_in_turn(by, game, [cast.bo], killer=cast.ada)

    assert owed_by_name(cast, game) == {"Ada": 32500 + 5000, "Bo": 17500 + 2500}
    assert accounts(game)["house"] == 5000  # the one that Cy won, and Cy's own


def test_a_formula_scores_what_each_player_paid(cast):
    extras = {"rebuy_cents": 5000, "add_on_cents": 1000}
    play_for_money(money=extras, entry={"rebuys": 1, "re_entries": 1, "add_on_chips": 500})
    cast.use_rules('[points]\nformula = "paid + 1000 * rebuys + 120 / buy_in"')
    by, game = cast.by("host"), cast.game
    start_game(by, game, cast.players[:3])
    run_action(by, game, lambda floor: entering.rebuy(floor, cast.ada.id, by.now))
    run_action(by, game, lambda floor: entering.add_on(floor, cast.bo.id, by.now))
    knock_out_in_turn(by, game, [cast.cy])
    again = entering.Arrival(cast.cy.id, table=1)
    run_action(by, game, lambda floor: entering.enter(floor, again, by.now, RANDOM))
    knock_out_in_turn(by, game, [cast.cy, cast.bo])
    result = confirm_result(by, game, based_on=0)

    points = {name: points for _, name, points in cast.standings()}
    assert points == {"Cy Okafor": 1241, "Ada Reyes": 1171, "Bo Lind": 131}
    assert owed_by_name(cast, game) == {"Ada": 46000}
    assert confirm_result(by, game, based_on=0) is result  # sent twice, it counts once


def test_a_correction_and_a_void_show_who_owes_what(cast):
    play_for_money(money={"guarantee_cents": 100000, **BOUNTY})
    by, game = cast.by(), cast.game
    cast.report(game, [Finisher(cast.ada.id, 1, 3), cast.bo, cast.cy], 6)
    assert owed_by_name(cast, game) == {"Ada": 65000 + 10000, "Bo": 35000}
    assert (accounts(game)["house"], accounts(game)["bounties"]) == (-40000, 5000)
    hand_over(by, game, cast.ada, 75000)

    cast.report(game, [Finisher(cast.bo.id, 1, 5), cast.ada, cast.cy], 6)
    assert owed_by_name(cast, game) == {"Ada": -40000, "Bo": 65000 + 15000}

    void_result(by, game, based_on=2, reason="The wrong night")
    assert accounts(game) == {"cash": 75000, "player": -75000}


def test_signing_in_takes_the_buy_in_of_those_with_a_seat(cast):
    play_for_money()
    by, game = cast.by("host"), cast.game
    for player in cast.players[:13]:  # one more than there are seats
        sign_in(by, game, player, id_seen=True)
    assert [each.player for each in payments_of(game)] == cast.players[:12]

    sign_out(by, game, cast.ada)
    sign_out(by, game, cast.bo)
    sign_in(by, game, cast.ada, id_seen=True)
    states = {each.receipt: each.state for each in payments_of(game)}
    assert states == dict.fromkeys(range(1, 14), "paid") | {2: "void"}
    assert accounts(game)["cash"] == -12 * 12000


def test_a_cancelled_game_refunds_all_and_keeps_its_rules_if_put_back(cast):
    play_for_money()
    by, game = cast.by(), cast.game
    start_game(by, game, cast.players[:3])
    cancel_night(by, cast.anchor, TONIGHT, "Power cut")
    assert owed_by_name(cast, game) == {"Ada": 12000, "Bo": 12000, "Cy": 12000}

    hand_over(by, game, cast.ada, 12000)
    change_rules(by, None, preset("bar-league"))
    put_back_game(by, game)
    assert owed_by_name(cast, game) == {"Ada": -12000}


def test_money_follows_a_merge_its_undoing_and_a_split(cast):
    play_for_money(money=BOUNTY)
    by, game = cast.by(), cast.game
    cast.report(cast.last_week, [cast.cy, cast.ada])
    start_game(by, game, [cast.ada, cast.bo])
    knock_out_in_turn(by, game, [cast.bo], killer=cast.ada)
    confirm_result(by, game, based_on=0)

    merge = merge_players(by, cast.dee, cast.ada)
    assert owed_by_name(cast, game) == {"Dee": 25000}
    undo_merge(by, merge)
    assert owed_by_name(cast, game) == {"Ada": 25000}

    other = split_player(by, cast.ada, [game], name="Ada Reyes")
    assert owed(game) == {other.id: 25000}
    assert (count(Payment), list(book_differences())) == (4, [])


def test_undoing_a_merge_takes_back_the_money_of_an_earlier_merge_too(cast):
    play_for_money()
    by = cast.by()
    cast.report(cast.game, [cast.ada, cast.dee])
    merge_players(by, cast.bo, cast.ada)
    merge = merge_players(by, cast.cy, cast.bo)
    day = cast.game.date - timedelta(days=1)
    move_result(by, cast.game, day, cast.game.time, based_on=3, reason="A slip")
    undo_merge(by, merge)
    assert list(book_differences()) == []


def test_a_shootouts_pool_goes_to_its_final_and_follows_a_correction(cast):
    play_for_money()
    qualifier, final = cast.game, cast.second_game
    play_for_money(owner=qualifier, event={"kind": "shootout"})
    set_final(cast.by(), qualifier, final)
    cast.report(qualifier, cast.players[:6])
    cast.report(final, [cast.bo, cast.ada, cast.cy])
    assert (owed_by_name(cast, qualifier), owed_by_name(cast, final)) == ({}, {"Bo": 60000})

    cast.report(qualifier, cast.players[:6], 7)
    assert accounts(final) == {"moved": -70000, "player": 70000}
    assert accounts(qualifier) == {"cash": -84000, "fees": 14000, "moved": 70000}


def test_a_game_that_feeds_a_final_is_not_offered_as_one(cast):
    """Two games that fed each other would hand their pool round for ever."""
    play_for_money()
    by, first, second = cast.by(), cast.game, cast.second_game
    play_for_money(owner=second, event={"kind": "shootout"})
    set_final(by, second, possible_finals(by, second)[0])
    play_for_money(owner=second, event={"kind": "standard"})
    play_for_money(owner=first, event={"kind": "shootout"})
    assert possible_finals(by, first)
    assert second not in possible_finals(by, first)


def test_a_game_that_was_played_for_nothing_cannot_be_cashed_up(cast):
    cast.report(cast.game, cast.players[:3])
    play_for_money()
    with pytest.raises(Refusal, match="has no buy-in"):
        record_count(cast.by(), cast.game, float_cents=0, counted_cents=0, seen=0)


def test_a_cancelled_finals_pool_is_owed_to_its_finalists_until_it_is_put_back(cast):
    play_for_money()
    qualifier, final = cast.game, cast.second_game
    play_for_money(owner=qualifier, event={"kind": "shootout"})
    set_final(cast.by(), qualifier, final)
    cast.report(qualifier, cast.players[:5])
    cancel_game(cast.by(), final, "Flood")
    assert sorted(owed(final).values()) == [16666, 16667, 16667]
    assert (accounts(final), list(book_differences())) == ({"moved": -50000, "player": 50000}, [])
    put_back_game(cast.by(), final)
    assert accounts(final) == {"moved": -50000, "prizes": 50000}

    start_game(cast.by(), final, cast.players[:3])
    cancel_game(cast.by(), final, "Power cut")
    (later,) = possible_finals(cast.by(), qualifier)[:1]
    set_final(cast.by(), qualifier, later)
    assert (accounts(final), accounts(later)) == ({}, {"moved": -50000, "prizes": 50000})


def test_an_import_makes_no_entries_unless_it_replaces_a_result_with_money(
    cast, barleague, tmp_path
):
    play_for_money()
    cast.report(cast.game, [cast.ada, cast.bo])
    entries, file = count(), tmp_path / "results.csv"
    rows = ["date,venue,game,player,place,buy_in", "{0},The Anchor,1,Bo Lind,1,120"]
    lines = "\n".join([*rows, "{0},The Anchor,1,Ada Reyes,2,120"])

    file.write_text(lines.format(cast.last_week.date))
    assert (barleague("import", file).exit_code, count()) == (0, entries)
    file.write_text(lines.format(TONIGHT))
    assert barleague("import", file).exit_code == 0
    assert owed_by_name(cast, cast.game) == {"Bo": 20000}


def test_a_free_game_costs_one_query_and_history_stays_free(cast):
    cast.report(cast.last_week, [Finisher(cast.ada.id, 1, buy_in_cents=500), cast.bo])
    by, queries = cast.by(), []

    def note(_connection, _cursor, statement, *_):
        queries.append(statement)

    with transaction():
        assert not cast.game.cancelled  # loaded, as it is for any caller
        event.listen(db.engine, "before_cursor_execute", note)
        settle(by, cast.game)
        event.remove(db.engine, "before_cursor_execute", note)
    assert len(queries) == 1

    play_for_money()
    result = cast.report(cast.last_week, [cast.bo, Finisher(cast.ada.id, 2, buy_in_cents=500)])
    assert ([each.buy_in_cents for each in result.placings], count()) == ([None, 500], 0)


def test_the_ledger_cannot_be_changed_and_check_finds_it_if_it_is(cast, barleague):
    play_for_money()
    cast.report(cast.game, [cast.ada, cast.bo])
    assert barleague("check").exit_code == 0
    changes = (
        lambda: setattr(db.session.get(LedgerEntry, 1), "cents", 1),
        lambda: db.session.delete(db.session.get(LedgerEntry, 1)),
        lambda: db.session.execute(update(LedgerEntry).values(cents=1)),
        lambda: db.session.execute(delete(LedgerEntry)),
    )
    for change in changes:
        with pytest.raises(RuntimeError, match="only ever added to"), transaction():
            change()

    with transaction():
        altered = "UPDATE ledger_entries SET cents = cents + 1 WHERE kind = 'prize'"
        db.session.connection().exec_driver_sql(altered)
    checked = barleague("check")
    assert checked.exit_code == 1
    assert "player 1: the ledger has $0.01 too much under “Prize”" in checked.output
    assert barleague("check", "--repair").exit_code == 0
    assert count(correction=True) == 1


def test_someone_merged_at_a_final_table_can_still_move_a_buy_in(cast, time):
    time.advance(hours=-4.5)
    by, later = cast.by(), games_on(cast.anchor, TONIGHT + timedelta(weeks=1))[0]
    play_for_money()
    start_game(by, cast.game, [cast.ada, cast.bo, cast.cy])
    merge_players(by, cast.dee, cast.ada)
    move_buy_in(by, register(by, cast.second_game, cast.dee), later)
    assert [each.player for each in payments_of(later)] == [cast.dee]
