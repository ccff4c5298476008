"""Bonus chips at the door, and the stack that they make.

A sign-in holds the ticks until its player is seated on the floor. The floor's log takes them with
the seat, and from then on it is the one record.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from core import audit
from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.games.hosting.newcomers import PlayerRef, find_player
from league.games.tables.actions import run_action
from league.games.tables.seating import Tables, tables_of
from league.playoffs.queries import flight_of
from venues.floor import entering
from venues.game import Game
from venues.house_rules.chips import ChipBonus
from venues.house_rules.rules import HouseRules
from venues.house_rules.stored import game_rules
from venues.signin.entries import entry_of
from venues.signin.models import Entry


class BonusStack(NamedTuple):
    bonuses: list[str]
    chips: int


def bonuses_offered(game: Game, rules: HouseRules) -> list[ChipBonus]:
    """List the house's bonuses. A jackpot game has none for being on time."""
    flight = flight_of(game) if rules.stack.bonuses else None
    jackpot = flight and flight.playoff.season.jackpot
    return [each for each in rules.stack.bonuses if not (jackpot and each.on_time)]


def first_ticks(
    game: Game, rules: HouseRules, now: datetime, asked: Collection[str] | None
) -> list[str]:
    """Choose a new sign-in's bonuses: those asked for, or else those for being on time."""
    offered = bonuses_offered(game, rules)
    if asked is not None:
        return [each.name for each in offered if each.name in asked]
    early = game.starts_at and now <= game.starts_at
    return [each.name for each in offered if early and each.on_time]


def stack_of(
    entry: Entry, starting: int, offered: Collection[ChipBonus], tables: Tables | None
) -> BonusStack | None:
    """Work out a player's bonuses and stack. Someone who is out has none."""
    if tables and (number := tables.numbers.get(entry.player_id)):
        state = tables.floor.players[number]
        return BonusStack(state.bonuses, state.chips) if number in tables.floor.seats else None
    ticked = [each for each in offered if each.name in (entry.bonuses or ())]
    return BonusStack([each.name for each in ticked], starting + sum(e.chips for e in ticked))


@operation
def tick_bonus(by: Actor, game: Game, who: PlayerRef, name: str, *, given: bool) -> None:
    """Give a player a bonus, or take it back. Twice is as once, here or on the floor."""
    player = find_player(who)
    entry = entry_of(game, player) if player else None
    if entry is None:
        raise Refusal("Check them in first.")
    if all(each.name != name for each in bonuses_offered(game, game_rules(game))):
        raise Refusal("This house has no such bonus.")
    ticked = [each for each in entry.bonuses or () if each != name] + [name] * given
    if set(ticked) != set(entry.bonuses or ()):
        action = "gave bonus chips in" if given else "took back bonus chips in"
        audit.record(by, action, game, {"player": (None, entry.player_id), "bonus": (None, name)})
        entry.bonuses = ticked or None
    tables = tables_of(game, by.now)
    if tables and (number := tables.numbers.get(entry.player_id)):
        had = tables.floor.players[number].bonuses.count(name)
        decide = entering.give_bonus if given else entering.take_bonus_back
        for _ in range(not had if given else had):
            run_action(by, game, lambda floor: decide(floor, number, name))
