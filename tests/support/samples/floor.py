from datetime import time

from tests.support.floor import knock_out_in_turn, start_game
from venues.calendar.games import add_game
from venues.house_rules.stored import game_rules, store_rules


def samples(cast, playoff):
    """A third game tonight, under the rules of the first, with four of its six players left."""
    live = add_game(cast.by(), cast.anchor, cast.game.date, time(22, 30))
    store_rules(live, game_rules(cast.game))
    start_game(cast.by(), live, cast.players[:6])
    knock_out_in_turn(cast.by(), live, cast.players[4:6], killer=cast.ada)
    return {"live": live}
