"""Games that are run on the floor."""

from core.database import db
from league.games.hosting.signin import admit
from league.games.house_rules import change_rules
from league.games.shootouts import possible_finals, set_final
from league.games.tables.actions import RANDOM, run_action
from league.live.floor import end_of_play, seat_players, table_moves
from league.live.floor.final_result import confirm_result
from league.live.floor.penalties import give_penalty, penalty_options
from league.live.floor.undo import undo_event
from tests.simulation.laws import CASH, RESULT
from tests.simulation.simulation import NothingToDo, move
from venues.floor import ending, entering, leaving
from venues.floor.balancing import advice
from venues.floor.knockouts import Bust, knock_out, reorder, swap
from venues.floor.log import floor_of
from venues.floor.table_seats import TableSeat
from venues.house_rules.rules import amended
from venues.house_rules.stored import game_rules
from venues.players.models import Player
from venues.players.records import numbered_player


def _live_game(sim):
    opened = {each.game_id for each in sim.state.floor_events.values()}
    live = opened - sim.state.results.keys()
    game = sim.game(-10, 0, lambda row: row.id in live and not row.cancelled)
    sim.allow(CASH)
    return game, sim.staff(game.venue), floor_of(game)


def game_in_play(sim):
    """Few games get that far by chance, so this draws and starts one if it must."""
    try:
        game, by, floor = _live_game(sim)
    except NothingToDo:
        seats_are_drawn(sim)
        game, by, floor = _live_game(sim)
    if floor.started_at is None:
        floor = sim.do(seat_players.start_play, by, game)
    return game, by, floor


def _unopened_game(sim, last=0):
    taken = sim.state.results.keys() | {each.game_id for each in sim.state.floor_events.values()}
    return sim.game(-5, last, lambda row: not (row.id in taken or row.cancelled))


@move(1.2)
def seats_are_drawn(sim):
    game = _unopened_game(sim)
    sim.allow(CASH)
    listed = sum(each.game_id == game.id for each in sim.state.entries.values())
    for number in sim.random.sample(sim.numbers_in_use(), max(4 - listed, 0)):
        sim.do(admit, sim.staff(game.venue), game, number, id_seen=True)
    sim.do(seat_players.draw_field, sim.staff(game.venue), game)


@move(8)
def play_goes_on(sim):
    game, by, floor = _live_game(sim)
    if floor.stage == "over":
        sim.allow(RESULT, [game.id])
        sim.do(confirm_result, by, game, based_on=sim.revision_seen(game), reason="Confirmed")
    elif floor.started_at is None:
        sim.do(seat_players.start_play, by, game)
    else:
        for player in sim.some(floor.alive, 3):
            bust = Bust(player, tuple(sim.some(set(floor.alive) - {player}, 2)))
            floor = sim.do(run_action, by, game, lambda floor, bust=bust: knock_out(floor, [bust]))


@move(1)
def the_wrong_name_is_tapped_out(sim):
    game, by, floor = _live_game(sim)
    bust, line = Bust(sim.pick(floor.alive)), len(floor.log) + 1
    with sim.undone():
        sim.do(run_action, by, game, lambda floor: knock_out(floor, [bust]))
        sim.do(undo_event, by, game, line)


@move(0.7)
def a_knockout_is_put_right(sim):
    game, by, floor = _live_game(sim)
    out, other = sim.pick(floor.exits).player, sim.pick(floor.players)
    mend = swap if other in floor.alive else reorder
    sim.do(run_action, by, game, lambda floor: mend(floor, out, other))


@move(0.7)
def any_tap_is_undone(sim):
    game, by, floor = _live_game(sim)
    number = sim.random.randint(1, len(floor.log))
    sim.do(undo_event, by, game, number)


@move(1)
def someone_is_taken_off_the_floor_by_mistake(sim):
    if sim.chance(0.5):
        seats_are_drawn(sim)
    game, by, floor = _live_game(sim)
    player, length = db.session.get(Player, sim.pick(floor.alive)), len(floor.log)
    with sim.undone():
        sim.do(seat_players.take_off, by, game, player)
        sim.do(undo_event, by, game, length + 1)


@move(1)
def an_alternate_or_a_re_entry_is_seated(sim):
    game, by, floor = _live_game(sim)
    listed = [each.player_id for each in sim.state.entries.values() if each.game_id == game.id]
    listed = [each for each in listed if each not in floor.alive] or listed
    sim.do(seat_players.seat_signed_in, by, game, db.session.get(Player, sim.pick(listed)))


@move(1, money=True)
def someone_rebuys(sim):
    game, by, floor = _live_game(sim)
    player = sim.pick(floor.alive)
    sim.do(run_action, by, game, lambda floor: entering.rebuy(floor, player, by.now))


@move(0.8)
def the_tables_are_changed(sim):
    game, by, floor = game_in_play(sim)
    if len(floor.tables) > 1 and not advice(floor):
        bust = Bust(sim.pick(floor.alive))
        floor = sim.do(run_action, by, game, lambda floor: knock_out(floor, [bust]))
    looked = by, game, table_moves.tables_version(floor)
    match sim.pick(["follow", "follow", "overrule", "move", "redraw"]):
        case "follow":
            buttons = {seat.table: seat.seat for seat in floor.seats.values()}
            sim.do(table_moves.follow_advice, *looked, table_moves.TableObservation(buttons))
        case "overrule":
            sim.do(table_moves.overrule_advice, *looked)
        case "move":
            seat = TableSeat(sim.pick([1, 2]), sim.random.randint(1, 6))
            sim.do(table_moves.move_players, *looked, {sim.pick(floor.seats): seat})
        case "redraw":
            sim.do(table_moves.redraw_seats, *looked)


@move(0.6)
def someone_steps_away_or_leaves(sim):
    game, by, floor = game_in_play(sim)
    player = sim.pick(floor.alive)
    if floor.players[player].away_since or floor.players[player].absent:
        if sim.chance(0.5):
            sim.do(seat_players.come_back, by, game, numbered_player(player))
        else:
            sim.do(run_action, by, game, lambda floor: leaving.remove_absentee(floor, player, 500))
    elif sim.chance(0.7):
        sim.do(run_action, by, game, lambda floor: leaving.step_away(floor, player))
        if sim.chance(0.3):
            sim.do(seat_players.come_back, by, game, numbered_player(player))
    else:
        sim.do(run_action, by, game, lambda floor: leaving.withdraw(floor, player, 500))


@move(0.7)
def a_penalty_is_given(sim):
    game, by, floor = game_in_play(sim)
    number = sim.pick(floor.players)
    charge = sim.pick(penalty_options(game, floor, number, []))
    penalty = sim.pick([charge.suggested] * 5 + list(charge.allowed))
    sim.do(give_penalty, by, game, numbered_player(number), charge.offence.name, penalty, chips=500)
    if sim.chance(0.3):
        sim.do(undo_event, by, game, len(floor_of(game).log))


@move(0.6)
def chips_are_counted(sim):
    game, by, floor = game_in_play(sim)
    purpose = sim.pick(["count", "day", "game"])
    if floor.overnight and sim.chance(0.7):
        sim.do(run_action, by, game, lambda floor: ending.begin_day(floor, RANDOM))
        return
    if purpose == "day":
        sim.do(end_of_play.draw_last_hands, by, game)
    counts = {player: sim.pick([1000, 2500, 4000]) for player in floor.alive}
    sim.do(end_of_play.note_counts, by, game, counts)
    if sim.chance(0.1):
        sim.do(end_of_play.count_again, by, game)
    sim.do(end_of_play.finish_count, by, game, purpose, accepted=sum(counts.values()))


@move(0.4)
def a_game_in_play_is_cancelled(sim):
    game, by, _ = _live_game(sim)
    if sim.chance(0.4):
        sim.do(end_of_play.cancel_live_game, by, game, "Power cut")
        return
    with sim.undone():
        sim.do(end_of_play.cancel_live_game, by, game, "Power cut")
        sim.do(end_of_play.put_back, by, game)


@move(0.7)
def a_shootout_is_given_a_final(sim):
    feeding = {each.game_id for each in sim.state.shootout_qualifiers.values()}
    again = feeding and sim.chance(0.4)
    game = sim.game(where=lambda row: row.id in feeding) if again else _unopened_game(sim, 1)
    by, rules = sim.office(), game_rules(game)
    sim.allow(CASH)
    if not again:
        sim.do(change_rules, by, game, amended(rules, event={"kind": "shootout", "go_on": 2}))
    finals = possible_finals(by, game)[:2]
    sim.do(set_final, by, game, sim.pick([*finals, None] if again else finals))
