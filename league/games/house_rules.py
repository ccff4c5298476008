"""Changing the house rules of the league, a venue or one game."""

from collections.abc import Collection

from pydantic import ValidationError
from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.formats import format_number, join_with_and
from core.profile import the_league
from core.refusal import Refusal
from league.ledger.accounts import MoneyKind
from league.ledger.models import PaymentState
from league.ledger.payments import payments_of
from league.ledger.settlement import settle
from league.playoffs.shootouts import finalists
from scoring.rules_file import problems_in
from venues.calendar.games import HAS_RECORDS
from venues.floor.clock_controls import hold_time
from venues.floor.log import append, floor_of
from venues.floor.state import Floor
from venues.game import Game
from venues.house_rules.level_generator import Evening, plan_levels
from venues.house_rules.rules import PRESETS, HouseRules, dump_override, preset
from venues.house_rules.stored import (
    Owner,
    freeze_rules,
    game_rules,
    inherited_by,
    inheritors_of,
    rule_book,
    rules_of,
    store_rules,
)
from venues.results.revisions import WAS_REPORTED, has_result
from venues.signin.entries import reserved_players
from venues.venue import Venue

SECTIONS = frozenset(HouseRules.model_fields) - {"format"}
_FOR_MANAGERS = SECTIONS - {"conduct", "money", "deals", "prizes"}
_FOR_HOSTS = frozenset({"stack", "levels", "clock", "event"})
_EXTRAS = {MoneyKind.REBUY: "rebuy_cents", MoneyKind.ADD_ON: "add_on_cents"}


def sections_open_to(by: Actor, owner: Owner) -> frozenset[str]:
    """Return the sections that this person may change. The route checks the venue or game."""
    if by.is_office:
        return SECTIONS
    if owner is None:
        return frozenset()
    if isinstance(owner, Game):
        return _FOR_HOSTS
    allowed = by.oversees(owner) or the_league().managers_change_rules
    return _FOR_MANAGERS if allowed else frozenset()


def adopt_preset(by: Actor, name: str, owner: Owner = None) -> None:
    if name not in PRESETS:
        raise Refusal("Choose one from the list.", field="preset")
    change_rules(by, owner, preset(name), action=f"chose the {name} preset for")


@operation
def inherit_again(by: Actor, owner: Venue | Game, sections: Collection[str] = SECTIONS) -> None:
    theirs = inherited_by(owner).model_dump(include=set(sections))
    try:
        rules = HouseRules.model_validate(rules_of(owner).model_dump() | theirs)
    except ValidationError as error:
        raise Refusal(f"That would not suit the rest. {problems_in(error)[0].message}") from None
    change_rules(by, owner, rules, action="put back the usual house rules of")


@operation
def change_rules(by: Actor, owner: Owner, rules: HouseRules, *, action: str = "") -> None:
    before = rules_of(owner)
    changed = {name for name in SECTIONS if getattr(before, name) != getattr(rules, name)}
    if not changed:
        return
    if changed - sections_open_to(by, owner):
        raise Refusal("Only the office can change that part of the house rules.")
    if isinstance(owner, Game):
        _change_game(by, owner, rules)
    else:
        _change_inherited(by, owner, rules)
    differences = {"house_rules": (dump_override(before, rules), dump_override(rules, before))}
    action = action or ("changed the house rules of" if owner else "changed")
    audit.record(by, action, owner or rule_book(), differences)


@operation
def use_levels(by: Actor, game: Game, evening: Evening) -> None:
    floor = floor_of(game)
    if floor and floor.started_at:
        raise Refusal("The game has started, and these levels count from its first hand.")
    change_rules(by, game, plan_levels(game_rules(game), evening)[1])


def _change_inherited(by: Actor, owner: Venue | None, rules: HouseRules) -> None:
    heirs = inheritors_of(owner)
    # A game with a result reads the rules of its time. One that still awaits it needs a copy.
    awaiting = select(Game).where(HAS_RECORDS, ~WAS_REPORTED)
    awaiting = awaiting.filter_by(venue_id=owner.id) if owner else awaiting
    for game in {*heirs, *db.session.scalars(awaiting)}:
        if isinstance(game, Game) and game.date < game.venue.tonight(by.now):
            freeze_rules(game)
    store_rules(owner, rules)
    for heir in heirs:
        try:
            rules_of(heir)
        except ValidationError as error:
            name = f"The game at {heir.label}" if isinstance(heir, Game) else heir.name
            raise Refusal(
                f"{name} has house rules of its own, which this would not suit. "
                f"{problems_in(error)[0].message} Change those first."
            ) from None


def _change_game(by: Actor, game: Game, rules: HouseRules) -> None:
    if has_result(game):
        raise Refusal("This game has its result, so it keeps the rules that it was played under.")
    _check_prices(game, rules)
    if rules.event.kind == "shootout_final" and game_rules(game).event.kind != "shootout_final":
        _check_reserved_by_finalists(game)
    if floor := floor_of(game):
        _check_suits(floor, rules)
        append(by, game, floor, hold_time(floor, by.now))
    store_rules(game, rules)
    settle(by, game)


def _check_reserved_by_finalists(game: Game) -> None:
    """Refuse to make a final of a game that others have reserved: its door would turn them away."""
    gone_on = finalists(game)
    if others := [each.name for each in reserved_players(game) if each not in gone_on]:
        raise Refusal(
            f"{join_with_and(others)} reserved for {game.label}, and a final is only for those "
            "who qualify. Cancel those reservations first, or choose another game."
        )


def _check_prices(game: Game, rules: HouseRules) -> None:
    paid = {each.kind for each in payments_of(game) if each.state == PaymentState.PAID}
    fixed = ["on", "prize_cents", "fee_cents", "bounty_cents", "pots"] if paid else []
    fixed += [key for kind, key in _EXTRAS.items() if kind in paid]
    was = rules_of(game).money
    for key in fixed:
        if getattr(was, key) != getattr(rules.money, key):
            message = "Money has been taken at this price, so it cannot change for this game."
            raise Refusal(message, field=key)


def _check_suits(floor: Floor, rules: HouseRules) -> None:
    """Refuse rules that do not fit what has happened, since the log is replayed under them."""
    was = floor.rules
    if floor.seats and rules.stack.total != was.stack.total:
        stack = format_number(was.stack.total)
        message = f"Players have their chips already, so the stack must stay {stack}."
        raise Refusal(message, field="chips")
    if floor.exits and (rules.event.kind, rules.event.go_on) != (was.event.kind, was.event.go_on):
        raise Refusal("Players have gone out, so the kind of game cannot change.", field="kind")
    highest = max((each.seat for each in floor.seats.values()), default=0)
    final = len(floor.tables) == 1
    if highest > max(rules.seating.table_size, rules.seating.final_table * final) and (
        rules.seating.table_size < was.seating.table_size
        or rules.seating.final_table < was.seating.final_table
    ):
        message = f"Somebody is in seat {highest}, so the tables cannot be smaller than that."
        raise Refusal(message, field="table_size")
