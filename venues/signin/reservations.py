"""Reserving a seat ahead. A reservation is not a sign-in, and scores nothing."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from venues.game import Game
from venues.house_rules.stored import game_rules
from venues.players.bans import bans_at
from venues.players.models import Player
from venues.players.records import check_in_use
from venues.results.revisions import has_result
from venues.signin.door_checks import AgeRule, NeedsId
from venues.signin.entries import (
    entry_of,
    fill_from_waiting_list,
    forget_lost_place,
    reserved_players,
)
from venues.signin.models import Entry, Reservation

AHEAD = timedelta(days=14)


def is_reservable(game: Game, now: datetime) -> bool:
    """Whether seats can be reserved: from two weeks ahead to the start, and never in a playoff."""
    venue = game.venue
    if game.cancelled or game.playoff or venue.archived or not venue.takes_reservations:
        return False
    soon = game.starts_at is not None and now < game.starts_at <= now + AHEAD
    return soon and not game_rules(game).entry.in_person


def seats_taken(games: Collection[Game]) -> Counter[int]:
    """Count the players who have reserved, signed in or are waiting, by game id."""
    ids = [game.id for game in games]
    queries = (select(each.game_id).where(each.game_id.in_(ids)) for each in (Entry, Reservation))
    return Counter(game for query in queries for game in db.session.scalars(query))


def seats_held(games: Collection[Game]) -> Counter[int]:
    """Count as `seats_taken` does, but only for the games that have a reservation."""
    held = select(Reservation.game_id).where(Reservation.game_id.in_([game.id for game in games]))
    ids = set(db.session.scalars(held))
    return seats_taken([game for game in games if game.id in ids]) if ids else Counter()


@operation
def reserve_seat(by: Actor, game: Game, player: Player, age_rule: AgeRule) -> None:
    """Reserve a seat, unless they have one already. The refusals are worded for the player."""
    check_in_use(player)
    if player in reserved_players(game):
        return
    if not is_reservable(game, by.now) or has_result(game):
        raise Refusal("Seats in this game cannot be reserved now.")
    if entry_of(game, player):
        raise Refusal("You are checked in to this game already.")
    if player.id in bans_at(game.venue, game.date):
        raise Refusal(f"You cannot reserve a seat at {game.venue.name}. Ask the league office.")
    with suppress(NeedsId):  # the host sees it at the door
        age_rule.check(player, game.venue, game.date)
    if game.room and seats_taken([game])[game.id] >= game.room:
        raise Refusal("Every seat is taken. You can join the waiting list at the door.")
    db.session.add(Reservation(game=game, player=player, made_at=by.now))
    audit.record(by, "reserved a seat in", game, {"player": (None, player.id)})


@operation
def cancel_reservation(by: Actor, game: Game, player: Player) -> list[Player]:
    """Give up a reservation. Returns whoever got a seat by it."""
    held = db.session.scalar(select(Reservation).filter_by(game_id=game.id, player_id=player.id))
    if held is None:
        return []
    db.session.delete(held)
    forget_lost_place(game, player)
    audit.record(by, "took a reservation off", game, {"player": (player.id, None)})
    return fill_from_waiting_list(game)
