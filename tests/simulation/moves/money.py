"""The money desk, deals, winners' claims, fines and a season's pots."""

from core.database import db
from league.games.hosting.signin import admit
from league.games.house_rules import change_rules
from league.games.tables.actions import run_action
from league.ledger.accounts import MoneyKind
from league.ledger.entries import owed
from league.ledger.models import Claim, Deal, DealMethod, Fine, Payment, ShownHand
from league.money import claims, deals, pots
from league.money.cash_up import cash_up_of, record_count
from league.money.deal_status import deal_status_of
from league.money.desk import change_payer, give_fine, register, sell_extra, void_extra, waive_fine
from league.money.handovers import hand_over, undo_handover
from league.money.refunds import move_buy_in, refund
from league.office.seasons.jackpot import start_jackpot_season
from tests.simulation.laws import CASH
from tests.simulation.moves.floor import game_in_play
from tests.simulation.moves.seasons import replan
from tests.simulation.simulation import move
from venues.floor.knockouts import Bust, knock_out
from venues.game import Game
from venues.house_rules.rules import amended, preset
from venues.house_rules.stored import venue_rules
from venues.players.models import Player
from venues.players.records import numbered_player
from venues.results.revisions import current_result

_HANDS = ["As Ah Ad Ac Kd", "9s 8s 7s 6s 5s", "9h 8h 7h 6h 5h", "Ks Kh Kd 2c 2d"]


@move(2, money=True)
def someone_pays_at_the_desk(sim):
    game, player = sim.game(0, 7, lambda row: row.id not in sim.state.results), sim.player()
    sim.allow(CASH)
    sim.do(register, sim.staff(game.venue), game, player, sim.pick([None, sim.player()]))


@move(0.8, money=True)
def a_rebuy_is_sold_at_the_desk(sim):
    paid = sim.any(Payment, lambda row: row.state == "paid")
    by = sim.staff(paid.game.venue)
    sale = sell_extra, by, paid.game, paid.player.kept, MoneyKind.REBUY
    sim.allow(CASH)
    if sim.chance(0.6):
        sim.do(*sale)
        return
    with sim.undone():
        sim.do(void_extra, by, sim.do(*sale))


@move(0.5, money=True)
def someone_still_playing_moves_a_buy_in(sim):
    _, _, floor = game_in_play(sim)
    player, game = numbered_player(sim.pick(floor.alive)).kept, sim.game(1, 7)
    payment = sim.do(register, sim.office(), game, player)
    sim.do(move_buy_in, sim.office(), payment, sim.game(1, 10))


@move(1.5, money=True)
def a_buy_in_is_refunded_or_moved(sim):
    paid = {each.game_id for each in sim.state.payments.values() if each.state == "paid"}
    game = sim.game(0 if sim.chance(0.8) else -7, 7, lambda row: row.id in paid)
    payment = sim.any(Payment, lambda row: row.game_id == game.id and row.state == "paid")
    by = sim.staff(payment.game.venue)
    if sim.chance(0.5):
        sim.allow(CASH)
        sim.do(refund, by, payment)
    else:
        sim.do(move_buy_in, by, payment, sim.game(0, 10))


@move(2, money=True)
def a_winner_is_paid(sim):
    game = sim.played_game()
    number, cents = sim.pick(sorted(owed(game).items()))
    by, player = sim.staff(game.venue), db.session.get(Player, number)
    sim.allow(CASH)
    if sim.chance(0.7):
        sim.do(hand_over, by, game, player, cents)
        return
    with sim.undone():
        sim.do(undo_handover, by, sim.do(hand_over, by, game, player, cents))


@move(0.4, money=True)
def someone_else_paid(sim):
    payment = sim.any(Payment)
    sim.do(change_payer, sim.staff(payment.game.venue), payment, sim.player())


@move(0.6, money=True)
def someone_is_fined_or_let_off(sim):
    if sim.chance(0.3):
        sim.do(waive_fine, sim.office(), sim.any(Fine))
        return
    game = sim.game(-3, 0)
    fine = give_fine, sim.staff(game.venue), game, sim.player(), "Spilling"
    if sim.chance(0.7):
        sim.do(*fine)
        return
    with sim.undone():
        sim.do(waive_fine, sim.office(), sim.do(*fine))


@move(0.3, money=True)
def the_cash_is_counted(sim):
    game = sim.game(-3, 0)
    count = {"float_cents": 5000, "counted_cents": 40000, "seen": cash_up_of(game).takings}
    sim.do(record_count, sim.staff(game.venue), game, **count)


@move(1.2, money=True)
def a_deal_is_made(sim):
    game, by, floor = game_in_play(sim)
    for player in sim.random.sample(floor.alive, len(floor.alive))[2:]:
        floor = sim.do(run_action, by, game, lambda now, out=player: knock_out(now, [Bust(out)]))
    chips = {player: sim.pick([1000, 2500, 4000]) for player in floor.alive}
    shown = deal_status_of(game).deal
    terms = sim.pick([DealMethod.ICM, DealMethod.CHIPS])
    how = {"ends": sim.chance(0.4), "checked": True, "replacing": shown and shown.id}
    deal = sim.do(deals.propose_deal, by, game, chips, terms, **how).id
    for player in deal_status_of(game).players.values():
        sim.do(deals.note_assent, by, game, deal, player, agrees=sim.chance(0.95))
    sim.do(sim.pick([deals.approve_deal] * 8 + [deals.withdraw_deal]), sim.office(), game, deal)


@move(0.5, money=True)
def a_deal_is_undone(sim):
    deal = sim.any(Deal, lambda row: row.bound_at and not row.dropped_at)
    sim.do(deals.undo_deal, sim.office(), deal.game, deal.id, "They misheard")


def _finisher(sim):
    game = sim.played_game()
    return game, sim.pick(current_result(game).placings[:3]).player


@move(1, money=True)
def a_prize_is_claimed(sim):
    game, player = _finisher(sim)
    by, cents = sim.pick([sim.office(), sim.staff(game.venue)]), owed(game).get(player.id, 0)
    sim.allow(CASH)
    sim.do(claims.collect, by, game, player, cents, id_seen=True, signed=True, from_abroad=False)


@move(0.8, money=True)
def a_prize_is_passed_on_or_given_back(sim):
    if sim.chance(0.3):
        claim = sim.any(Claim, lambda row: row.ineligible)
        game, player = db.session.get(Game, claim.game_id), db.session.get(Player, claim.player_id)
        sim.do(claims.give_back, sim.office(), game, player.kept)
    elif sim.chance(0.6):
        sim.do(claims.pass_on, sim.office(), *_finisher(sim), "Staff")
    else:
        won = _finisher(sim)
        with sim.undone():
            sim.do(claims.pass_on, sim.office(), *won, "Staff")
            sim.do(claims.give_back, sim.office(), *won)


@move(0.5, money=True)
def a_bar_starts_a_jackpot(sim):
    game, home = sim.game(-5, 3, lambda row: row.slot_id), preset("home-league").money.model_dump()
    money = {key: home[key] for key in ("pots", "jackpot_payouts")} | {"scoring_weeks": 2}
    sim.do(change_rules, sim.office(), game.venue, amended(venue_rules(game.venue), money=money))
    season = {"name": f"Jackpot {next(sim.numbers)}", "first_night": game.date, "repeat": True}
    replan(sim, start_jackpot_season, sim.office(), game.venue, **season)


@move(0.8, money=True)
def a_high_hand_is_shown_or_withdrawn(sim):
    if sim.chance(0.25):
        sim.do(pots.withdraw_hand, sim.office(), sim.any(ShownHand))
        return
    if not any(each.jackpot for each in sim.state.seasons.values()):
        a_bar_starts_a_jackpot(sim)
    game = sim.game(-7, 1, lambda row: pots.hand_pots(db.session.get(Game, row.id)))
    if not pots.players_in(game):
        sim.allow(CASH)
        sim.do(admit, sim.office(), game, sim.player().id, id_seen=True)
    player, pot = sim.pick(pots.players_in(game)), sim.pick(pots.hand_pots(game))
    sim.do(pots.record_hand, sim.office(), game, player, pot, sim.pick(_HANDS).split())
