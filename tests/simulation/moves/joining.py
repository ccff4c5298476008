"""Strangers who join online, and what their hosts do with them at the door."""

from core.database import db
from league.contacts import joiners
from league.contacts.details import Contact
from league.contacts.models import Joiner
from league.games.hosting.bonus_chips import tick_bonus
from league.games.hosting.signin import admit
from league.games.house_rules import change_rules
from league.office.players.joiner_matching import match_joiner
from tests.simulation.laws import CASH, NUMBERS
from tests.simulation.simulation import move
from venues.game import Game
from venues.house_rules.rules import amended
from venues.house_rules.stored import game_rules, venue_rules
from venues.players.records import Newcomer
from venues.signin.models import Entry
from venues.venue import Venue


def _a_sign_in(sim):
    entry = sim.any(Entry)
    game = db.session.get(Game, entry.game_id)
    return sim.staff(game.venue), game, entry.player_id


@move(1.5)
def a_stranger_joins(sim):
    number = next(sim.numbers)
    name = sim.pick([f"Joiner {number}", sim.player().name])
    contact = Contact(f"joiner-{number}@example.org", sim.pick(["", "312 555 0142"]))
    joiner = sim.do(joiners.join, sim.visitor(), name, contact, sim.any(Venue), str(number))
    if sim.chance(0.6):
        sim.do(joiners.confirm_email, sim.visitor(), joiner)
    elif sim.chance(0.2):
        sim.do(joiners.remove_joiner, sim.visitor(), joiner)


@move(1.5)
def a_joiner_comes_in(sim):
    joiner, game = sim.any(Joiner), sim.game(-1, 1)
    sim.allow(CASH)
    sim.do(admit, sim.staff(game.venue), game, Newcomer(joiner.name, joiner.key), id_seen=True)


@move(0.5)
def a_joiner_is_matched_to_a_regular(sim):
    by, game, number = _a_sign_in(sim)
    sim.allow(NUMBERS)
    sim.allow(CASH)  # someone who was on one list twice pays once
    sim.do(match_joiner, by, game, sim.any(Joiner).key, number)


@move(1.5)
def bonus_chips_are_ticked(sim):
    by, game, number = _a_sign_in(sim)
    if not game_rules(game).stack.bonuses:
        bonuses = [{"name": "Meal", "chips": 500}, {"name": "Early", "chips": 100, "on_time": True}]
        rules = amended(venue_rules(game.venue), stack={"bonuses": bonuses})
        sim.do(change_rules, sim.office(), game.venue, rules)
    bonus = sim.pick(game_rules(game).stack.bonuses)
    sim.do(tick_bonus, by, game, number, bonus.name, given=sim.chance(0.7))
