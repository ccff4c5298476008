"""Playoffs: their plans, the office's rulings, the players' answers, the games and the prizes."""

from datetime import time

from league.games.calendar import flights
from league.office.playoffs.prizes import add_prizes, edit_prize, remove_prize, share_prizes
from league.playoffs import rulings, stages
from league.playoffs.game_day.draw import draw_seats
from league.playoffs.invitations.answers import answer_invitation, invitation_token, invited_seat
from league.playoffs.invitations.call_list import record_told
from league.playoffs.invitations.sending import announce_playoff, invite_again, resend_invitation
from league.playoffs.models import Flight, Playoff, Ruling, Seat
from league.playoffs.planning import edit_playoff
from league.playoffs.prizes import awarding
from league.playoffs.prizes.models import Award, Prize
from league.playoffs.prizes.queries import prize_rulings
from league.playoffs.prizes.vouchers import collect_voucher, set_last_day
from league.playoffs.refills import offer_seat
from tests.simulation.laws import CASH, TYPED, TYPED_WORDS, LawBroken, Link
from tests.simulation.moves.results import report
from tests.simulation.simulation import NothingToDo, move
from venues.results.revisions import current_result
from venues.venue import Venue


def _playoff(sim):
    """Most often one that has its field."""
    seeded = sim.chance(0.6) and any(each.seeded_at for each in sim.state.playoffs.values())
    return sim.any(Playoff, lambda row: row.seeded_at or not seeded)


def _contender(sim, playoff):
    return sim.pick([*(seat.player for seat in playoff.seats), sim.player()])


@move(1)
def a_playoff_is_described(sim):
    playoff = _playoff(sim)
    sim.allow(TYPED, TYPED_WORDS.findall(playoff.details))
    sim.do(edit_playoff, sim.office(), playoff, playoff.name, sim.typed())


@move(1.5)
def a_playoff_is_given_a_date(sim):
    where = sim.any(Venue), sim.day(0, 4), time(14)
    sim.do(flights.add_flight, sim.office(), _playoff(sim), *where, capacity=sim.pick([None, 4]))


@move(0.8)
def a_flight_is_changed(sim):
    flight, by = sim.any(Flight), sim.office()
    sim.allow(CASH)
    match sim.pick(["move", "move", "cancel", "put back", "remove"]):
        case "move":
            where = sim.any(Venue), sim.day(0, 4), time(15)
            how = {"capacity": None, "hall": "", "table_size": 9, "clear_sign_ins": sim.chance(0.8)}
            sim.do(flights.edit_flight, by, flight, *where, **how)
        case "cancel":
            sim.do(flights.cancel_flight, by, flight, "No hall")
        case "put back":
            sim.do(flights.put_back_flight, by, flight)
        case "remove":
            sim.do(flights.remove_flight, by, flight)


@move(0.3)
def a_final_is_added(sim):
    season = _playoff(sim).season
    feeders = sim.some(stages.possible_feeders(season), 3)
    sim.do(stages.add_stage, sim.office(), season, f"Final {next(sim.numbers)}", feeders, 2)


@move(1)
def a_field_is_announced(sim):
    sim.do(announce_playoff, sim.office(), _playoff(sim))


@move(2)
def an_invitation_is_answered(sim):
    seat = sim.any(Seat, lambda row: row.invited_at)
    if address := seat.player.email:
        token, number = invitation_token(seat), seat.player_id

        def opens():
            return (found := invited_seat(token)) and found.player.email != address

        sim.links.append(Link("invitation", "players", number, address, opens))
    flight = sim.pick([None, *seat.playoff.flights])
    sim.do(answer_invitation, sim.visitor(), seat, accept=sim.chance(0.7), flight=flight)


def _rule(sim, playoff, player, kind):
    replaced = [each.reason for each in playoff.rulings if each.player is player]
    sim.allow(TYPED, replaced)
    sim.allow(CASH)
    by = sim.office()
    match kind:
        case "wild_card":
            sim.do(rulings.give_wild_card, by, playoff, player, sim.typed())
        case "strike":
            sim.do(rulings.strike_player, by, playoff, player, sim.typed())
        case "chips":
            chips = sim.pick([-999_999, -5000, -400, 1000])
            sim.do(rulings.add_chips, by, playoff, player, chips, sim.typed())


@move(2.5)
def the_office_rules(sim):
    playoff = _playoff(sim)
    _rule(
        sim, playoff, _contender(sim, playoff), sim.pick(["wild_card", "strike", "chips", "chips"])
    )


@move(0.7)
def the_office_rules_by_mistake(sim):
    playoff = _playoff(sim)
    ruled = {each.player for each in playoff.rulings}
    player = sim.pick(each for each in [_contender(sim, playoff)] if each not in ruled)
    if playoff.outdated:
        raise NothingToDo  # its stacks are the last close's, and any ruling works one out afresh
    with sim.undone():
        _rule(sim, playoff, player, "chips")
        _undo(sim, playoff.rulings[-1])


@move(1)
def a_ruling_is_undone(sim):
    _undo(sim, sim.any(Ruling))


def _undo(sim, ruling):
    sim.allow(TYPED, [ruling.reason])
    sim.do(rulings.undo_ruling, sim.office(), ruling)


@move(1.5)
def a_flight_is_played(sim):
    flight = sim.any(Flight, lambda row: sim.state.games[row.game_id].date <= sim.day())
    report(sim, flight.game, sim.some([seat.player_id for seat in flight.seats], 5))


@move(1.2)
def a_playoff_is_held_today(sim):
    """Few get as far as their prizes by chance."""
    playoff, by = sim.any(Playoff, lambda row: row.seeded_at), sim.office()
    sim.pick(playoff.field)
    field = sim.some([seat.player_id for seat in playoff.field], 5)
    sim.do(add_prizes, by, playoff, [1, 2], sim.typed(), 30)
    flight = sim.do(flights.add_flight, by, playoff, sim.any(Venue), sim.day(), time(12))
    if sim.chance(0.5):
        sim.do(draw_seats, by, flight)
    report(sim, flight.game, field)
    for _ in range(sim.pick([0, 1, 2])):
        sim.pick([a_voucher_is_collected, the_office_decides_who_gets_a_prize])(sim)


@move(1)
def prizes_are_listed(sim):
    sim.do(add_prizes, sim.office(), _playoff(sim), [1, 2], sim.typed(), sim.pick([None, 30]))


@move(0.7)
def a_voucher_is_extended_and_its_prize_edited(sim):
    award, last_day = sim.any(Award), sim.day(40, 50)
    prize = sim.any(Prize, lambda row: row.id == award.prize_id)
    sim.do(set_last_day, sim.office(), award, last_day)
    days = sim.pick([None, 10, 20])
    sim.do(edit_prize, sim.office(), prize, place=prize.place, title=prize.title, valid_days=days)
    if award.expires_on != last_day:
        raise LawBroken("nothing_typed_is_lost_unannounced\nA voucher's last day is gone.")


@move(0.8)
def a_voucher_is_collected(sim):
    sim.do(collect_voucher, sim.office(), sim.any(Award))


@move(0.8)
def the_office_follows_up_a_seat(sim):
    seat = sim.any(Seat)
    sim.allow(CASH)
    held = [record_told, resend_invitation, rulings.let_seat_stand]
    sim.do(sim.pick(held if seat.held else [invite_again, offer_seat]), sim.office(), seat)


@move(0.4)
def a_flight_is_drawn(sim):
    flight = sim.any(Flight, lambda row: sim.state.playoffs[row.playoff_id].seeded_at)
    sim.do(draw_seats, sim.office(), flight, again=True)


@move(0.6)
def a_stage_is_changed_seeded_or_removed(sim):
    stage, by = sim.any(Playoff, lambda row: row.stage > 1), sim.office()
    match sim.pick(["edit", "seed", "remove"]):
        case "edit":
            feeders = sim.some(stages.possible_feeders(stage.season), 3)
            sim.do(stages.edit_stage, by, stage, stage.name, feeders, sim.pick([1, 3]), 800)
        case "seed":
            sim.do(stages.seed_stage_early, by, stage)
        case "remove":
            sim.allow(TYPED)  # all of it was a mistake
            sim.do(stages.remove_stage, by, stage)


@move(0.3)
def prizes_are_shared_or_removed(sim):
    prize = sim.any(Prize)
    if sim.chance(0.5):
        sim.do(share_prizes, sim.office(), prize.playoff)
    else:
        sim.allow(TYPED, [prize.title])
        sim.do(remove_prize, sim.office(), prize)


@move(1)
def the_office_decides_who_gets_a_prize(sim):
    flight = sim.any(Flight, lambda row: row.game_id in sim.state.results)
    about = sim.office(), flight, sim.pick(current_result(flight.game).placings[:3]).player
    if about[2].id in {ruling.player_id for ruling in prize_rulings(flight)}:
        sim.do(awarding.undo_decision, *about)
    elif awarding.prizes_due(flight).ties:
        sim.do(awarding.settle_tie, *about, "High card")
    elif sim.chance(0.5):
        sim.do(awarding.pass_over, *about, "Staff")
    else:
        with sim.undone():
            sim.do(awarding.pass_over, *about, "Staff")
            sim.do(awarding.undo_decision, *about)


@move(0.4)
def a_collected_prize_is_returned_or_kept(sim):
    award = sim.any(Award, lambda row: row.collected_at)
    sim.do(sim.pick([awarding.undo_collection, awarding.let_winner_keep]), sim.office(), award)
