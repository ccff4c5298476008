"""Reserving a seat ahead. Where latecomers are blinded off, each gets a stack on the floor."""

from contextlib import suppress

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.games.hosting.signin import age_rule
from league.games.tables.seating import seat_moved_up, seat_on_floor, tables_of, unseat
from league.ledger.settlement import settle
from league.playoffs.shootouts import why_not_in_final
from venues.floor.log import has_started
from venues.game import Game
from venues.house_rules.stored import game_rules
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.players.records import check_in_use
from venues.results.revisions import has_result
from venues.signin.door_checks import NeedsId
from venues.signin.entries import entries_of, entry_of, reservations_of, reserved_players
from venues.signin.models import Reservation
from venues.signin.reservations import cancel_reservation, reserve_seat, seats_taken


def why_none_held(game: Game) -> str:
    """Say why a host cannot reserve seats in this game, or nothing if they can."""
    if game.cancelled:
        return "This game is cancelled."
    if game.playoff:
        return "A playoff's seats are earned, so none can be held."
    if game_rules(game).entry.in_person:
        return "Players check in in person here, so no seat is held ahead."
    return "The game has started." if has_result(game) or has_started(game) else ""


@operation
def reserve_for_player(by: Actor, game: Game, player: Player) -> None:
    """Reserve a seat as a host, for a player who asked. Doing it twice changes nothing."""
    check_in_use(player)
    if player in reserved_players(game):
        return
    if why := why_none_held(game) or why_not_in_final(game, player):
        raise Refusal(why)
    if entry_of(game, player):
        raise Refusal(f"{player.name} is checked in already.")
    if ban := bans_at(game.venue, game.date).get(player.id):
        raise Refusal(describe_ban(ban))
    with suppress(NeedsId):  # the host sees it at the door
        age_rule(game).check(player, game.venue, game.date)
    if game.room and seats_taken([game])[game.id] >= game.room:
        raise Refusal(f"All {game.room} seats are taken.")
    _hold_seat(by, game, player)


@operation
def restore_reservation(by: Actor, game: Game, player: Player) -> None:
    """Give back a reservation that was taken away, unless its seat has gone to someone else."""
    seated = sum(not each.waiting for each in entries_of(game))
    if not game.room or seated + len(reservations_of(game)) < game.room:
        _hold_seat(by, game, player)


def _hold_seat(by: Actor, game: Game, player: Player) -> None:
    db.session.add(Reservation(game=game, player=player, made_at=by.now))
    audit.record(by, "held a seat in", game, {"player": (None, player.id)})
    _give_stack(by, game, player)


@operation
def reserve_own_seat(by: Actor, game: Game, player: Player) -> None:
    """Reserve a seat as the player, from their own page."""
    if why := why_not_in_final(game, player):
        raise Refusal(why)
    reserve_seat(by, game, player, age_rule(game))
    _give_stack(by, game, player)


@operation
def free_seat(by: Actor, game: Game, player: Player) -> list[Player]:
    """Cancel a reservation, and return who got the seat. After the start, its stack stays."""
    tables = tables_of(game, by.now)
    if tables and player.id in tables.expected and tables.floor.started_at is None:
        with suppress(Refusal):  # a floor that can no longer be changed is no reason to hold a seat
            unseat(by, game, player)
    moved_up = cancel_reservation(by, game, player)
    seat_moved_up(by, game, moved_up)
    if moved_up:
        settle(by, game)  # they now pay
    return moved_up


def _give_stack(by: Actor, game: Game, player: Player) -> None:
    """Put out a stack for someone who reserves between the draw and the start."""
    tables = tables_of(game, by.now)
    if tables is None or tables.floor.started_at or player.id in tables.numbers:
        return
    if tables.floor.rules.entry.late == "committed":
        seat_on_floor(by, game, player, absent=True)
