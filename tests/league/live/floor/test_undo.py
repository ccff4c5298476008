"""Who may come to the tables, and what an undo on the floor gives back to the sign-in list."""

import pytest

from core.database import db
from league.games.hosting.reservations import reserve_for_player
from league.games.hosting.signin import sign_in
from league.ledger.payments import payments_of
from league.money.deals import note_assent, propose_deal, undo_deal
from tests.support.door import Desk, Phone
from tests.support.floor import start_game
from tests.support.money import accounts, play_for_money
from venues.floor.log import floor_of
from venues.players.bans import ban_player
from venues.players.records import set_archived
from venues.signin.entries import entries_of, reservations_of


@pytest.fixture
def phone(cast, visit):
    return Phone(visit("host"), cast.game)


@pytest.fixture
def desk(cast, phone):
    return Desk(phone.visitor, cast.game)


def sign_all_in(cast, players):
    for player in players:
        sign_in(cast.by("host"), cast.game, player, id_seen=True)


def everything(game):
    db.session.rollback()
    return {
        "list": [(e.player_id, e.waiting, e.signed_in_at, e.id_age) for e in entries_of(game)],
        "held": [(each.player_id, each.made_at) for each in reservations_of(game)],
        "seats": floor_of(game).seats,
        "present": sorted(floor_of(game).present),
        "receipts": [(e.receipt, e.player_id) for e in payments_of(game) if e.state == "paid"],
        "books": accounts(game),
    }


def undoes_and_puts_back(cast, phone, time, action, player):
    before = everything(cast.game)
    time.advance(minutes=1)
    done = phone.tap(action, player=player)["number"]
    after = everything(cast.game)
    undone = phone.tap("undo", number=done)["number"]
    assert everything(cast.game) == before != after
    phone.do("undo", number=undone)
    again = everything(cast.game)
    assert again | {"seats": set(again["seats"])} == after | {"seats": set(after["seats"])}


@pytest.mark.parametrize("count", [5, 14])
def test_undoing_take_off_gives_back_the_sign_in_the_turn_and_the_receipt(cast, phone, time, count):
    play_for_money()
    sign_all_in(cast, cast.players[:count])  # with 14, the waiting list moves up
    phone.do("draw")
    undoes_and_puts_back(cast, phone, time, "take_off", 2)


def test_undoing_take_off_leaves_an_archived_player_archived(cast, phone):
    sign_all_in(cast, cast.players[:3])
    phone.do("draw")
    set_archived(cast.by(), cast.bo, True)
    phone.do("undo", number=phone.tap("take_off", player=2)["number"])
    db.session.rollback()
    assert cast.bo.archived
    assert cast.bo in [entry.player for entry in entries_of(cast.game)]


@pytest.mark.parametrize("action", ["take_off", "back"])
def test_an_undo_gives_back_a_commitment(cast, phone, time, action):
    play_for_money("home-league")
    reserve_for_player(cast.by("host"), cast.game, cast.cy)
    sign_all_in(cast, [cast.ada, cast.bo])
    phone.do("draw")
    undoes_and_puts_back(cast, phone, time, action, cast.cy.id)


def test_an_alternate_whose_seat_is_undone_waits_again_and_has_not_paid(cast, phone, time):
    play_for_money()
    start_game(cast.by("host"), cast.game, cast.players[:12])
    sign_all_in(cast, cast.players[12:])
    phone.knock_out(1)
    undoes_and_puts_back(cast, phone, time, "seat", 13)


def test_putting_back_a_latecomer_who_was_signed_out_signs_them_in(cast, desk):
    play_for_money()
    start_game(cast.by("host"), cast.game, cast.players[:3])
    desk.sign_in(cast.dee, id_seen=True)
    before = everything(cast.game)
    desk.sign_out(cast.dee)
    desk.page("/floor/log").submit("Put back Dee Marsh takes")
    assert everything(cast.game) == before


def test_a_take_off_stands_once_the_seat_has_gone_or_the_player_is_banned(cast, phone):
    sign_all_in(cast, cast.players[:12])
    phone.do("draw")
    ada, bo = (phone.tap("take_off", player=player)["number"] for player in (1, 2))
    sign_all_in(cast, cast.players[12:])
    ban_player(cast.by(), cast.bo, None, reason="Cheating")
    before = everything(cast.game)
    assert "All 12 seats are taken" in phone.tap("undo", number=ada)["message"]
    assert "banned" in phone.tap("undo", number=bo)["message"]
    assert everything(cast.game) == before


def test_alternates_go_in_turn_and_before_a_re_entry(cast, phone, desk):
    play_for_money(entry={"re_entries": 1})
    start_game(cast.by("host"), cast.game, cast.players[:12])
    sign_all_in(cast, cast.players[12:])
    phone.knock_out(1)
    assert "Mei Yardley is an alternate, and goes before Ada Reyes" in desk.tap("seat", player=1)
    assert "Mei Yardley is an alternate, and goes before Ned" in desk.tap("seat", player=14)
    assert desk.tap("seat", player=13) == ""
    phone.knock_out(2, 3)
    assert desk.tap("seat", player=1) == desk.tap("seat", player=14) == ""


def test_a_binding_deal_closes_entry(cast, phone, desk):
    payouts = [{"from_entries": 0, "shares": [50, 30, 20]}]
    play_for_money(entry={"re_entries": 1}, money={"payouts": payouts}, deals={"approval": False})
    by = cast.by("host")
    start_game(by, cast.game, cast.players[:3])
    phone.knock_out(3)
    deal = propose_deal(by, cast.game, {1: 20_000, 2: 10_000})
    for player in (cast.ada, cast.bo):
        note_assent(by, cast.game, deal.id, player)
    closed, before = "The players have made a deal, so entry is closed.", everything(cast.game)
    assert desk.sign_in(cast.dee, id_seen=True) == desk.tap("seat", player=3) == closed
    assert desk.live["closed"] == phone.floor["closed"] == closed
    assert ("offers" in phone.player(3), everything(cast.game)) == (False, before)
    assert "Late entry" not in phone.visitor.get("/venues/the-anchor/tv").text

    undo_deal(by, cast.game, deal.id, "They changed their minds")
    assert desk.sign_in(cast.dee, id_seen=True) == ""


def test_the_floor_says_who_is_banned_and_still_in(cast, phone):
    start_game(cast.by("host"), cast.game, cast.players[:3])
    ban_player(cast.by(), cast.bo, None, reason="Cheating")
    (said,) = phone.floor["banned"]
    assert said.startswith("Bo Lind is banned")
    assert phone.knock_out(2)["floor"]["banned"] == []
