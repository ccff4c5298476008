"""Hosts at the door, and players who reserve a seat."""

from core.database import db
from league.games.hosting.newcomers import rename_newcomer, take_newcomers_contact
from league.games.hosting.no_shows import take_out_of_result, undo_newcomer
from league.games.hosting.reservations import free_seat, reserve_for_player, reserve_own_seat
from league.games.hosting.signin import admit, take_off_list
from league.games.hosting.under_age import turn_away
from tests.simulation.laws import CASH, RESULT
from tests.simulation.simulation import move
from venues.game import Game
from venues.players.records import HOSTS_KEY, Newcomer
from venues.results.revisions import current_result
from venues.signin.models import Entry, Reservation


@move(2.5)
def players_come_in(sim):
    game = sim.game(-1, 3, lambda row: not row.cancelled)
    sim.allow(CASH)
    for number in sim.some(sim.numbers_in_use(), 7):
        sim.do(admit, sim.staff(game.venue), game, number, id_seen=True)


def a_newcomer(sim):
    number = next(sim.numbers)
    return Newcomer(f"New {number}", f"{HOSTS_KEY}{number}")


@move(1.5)
def a_newcomer_comes_in(sim):
    game, newcomer = sim.game(-1, 3), a_newcomer(sim)
    by = sim.staff(game.venue)
    sim.allow(CASH)
    sim.do(admit, by, game, newcomer, id_seen=True)
    if sim.chance(0.2):
        sim.do(rename_newcomer, by, game, newcomer, f"Respelt {next(sim.numbers)}")
    elif sim.chance(0.2):
        sim.do(undo_newcomer, by, game, newcomer)
    elif sim.chance(0.3):
        sim.do(take_newcomers_contact, by, game, newcomer, email="", phone="312 555 0199")


@move(0.3)
def someone_is_turned_away_as_too_young(sim):
    game = sim.game(-1, 1)
    sim.do(turn_away, sim.staff(game.venue), game, sim.pick([a_newcomer(sim), sim.player().id]))


@move(0.5)
def someone_in_a_result_did_not_play(sim):
    game = sim.played_game()
    player, seen = sim.pick(current_result(game).placings).player, sim.revision_seen(game)
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    sim.do(take_out_of_result, sim.staff(game.venue), game, player, based_on=seen)


@move(3)
def someone_is_taken_off_the_list(sim):
    entry = sim.any(Entry)
    game = db.session.get(Game, entry.game_id)
    sim.allow(CASH)
    sim.do(take_off_list, sim.staff(game.venue), game, entry.player_id)


@move(4)
def a_seat_is_reserved(sim):
    game = sim.game(1, 7)
    if sim.chance(0.7):
        sim.do(reserve_own_seat, sim.visitor(), game, sim.player())
    else:
        sim.do(reserve_for_player, sim.staff(game.venue), game, sim.player())


@move(1)
def a_reservation_is_given_up(sim):
    held = sim.any(Reservation)
    sim.allow(CASH)
    sim.do(free_seat, sim.visitor(), held.game, held.player)
