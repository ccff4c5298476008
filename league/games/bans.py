"""Banning a player and lifting a ban, with every consequence.

A ban takes reservations and places on waiting lists, and holds playoff invitations. A player
who is already seated stays, and the host is told. Lifting it gives the places back.
"""

from datetime import date

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from league.games.hosting.reservations import free_seat, restore_reservation
from league.games.tables.models import Incident
from league.games.tables.seating import seat_moved_up
from league.ledger.settlement import settle
from league.playoffs.invitations.sending import hold_invitations
from venues.game import Game
from venues.players import bans
from venues.players.bans import bans_at
from venues.players.models import Ban, Player
from venues.results.revisions import has_result
from venues.signin.entries import entries_of, fill_from_waiting_list, reservations_of, sign_out
from venues.signin.models import Entry, LostPlace, Reservation
from venues.venue import Venue

HeldPlace = Entry | Reservation  # an entry only while it waits: nobody's seat is taken unseen


@operation
def ban_player(
    by: Actor, player: Player, venue: Venue | None, *, reason: str, ends_on: date | None = None
) -> Ban:
    """Ban a player from one venue or, with none, from the league."""
    ban = bans.ban_player(by, player, venue, reason=reason, ends_on=ends_on)
    apply_bans(by, player)
    return ban


@operation
def lift_ban(by: Actor, ban: Ban) -> None:
    bans.lift_ban(by, ban)
    apply_bans(by, ban.player)


@operation
def apply_bans(by: Actor, player: Player) -> None:
    """Take the places that the player's bans forbid, and give back those that they do not."""
    _take_places(by, player)
    give_places_back(by, player)
    hold_invitations(by, player)


@operation
def take_all_banned_places(by: Actor) -> None:
    """Take every place that any ban forbids. Bans stored by release 0.1.0 took none."""
    banned = select(Player).where(Player.id.in_(select(Ban.player_id).where(~Ban.lifted)))
    for player in db.session.scalars(banned.order_by(Player.id)).all():
        _take_places(by, player)


@operation
def apply_penalty_bans(by: Actor, game: Game) -> None:
    """Apply the bans of this game's penalties, after one is given, undone or put back."""
    made = select(Ban).join(Incident, Incident.ban_id == Ban.id).where(Incident.game_id == game.id)
    for player in dict.fromkeys(ban.player for ban in db.session.scalars(made.order_by(Ban.id))):
        apply_bans(by, player)


@operation
def take_banned_places_in(by: Actor, game: Game) -> None:
    """Take banned players' places in a game, after it has moved to another date or venue."""
    banned = bans_at(game.venue, game.date)
    waiting: list[HeldPlace] = [entry for entry in entries_of(game) if entry.waiting]
    for place in [each for each in (*waiting, *reservations_of(game)) if each.player_id in banned]:
        take_place(by, place)


def ban_notices(game: Game) -> list[str]:
    """Tell the host who is signed in though banned, and who lost their place by a ban."""
    banned = bans_at(game.venue, game.date)
    if not banned or has_result(game):
        return []
    said = {
        each.player_id: f"They are off the {'waiting list' if each.turn else 'reserved list'}."
        for each in db.session.scalars(select(LostPlace).filter_by(game_id=game.id))
    }
    said |= {entry.player_id: "They are still checked in." for entry in entries_of(game)}
    return [f"{bans.describe_ban(ban)} {said[who]}" for who, ban in banned.items() if who in said]


def places_of(player: Player) -> list[HeldPlace]:
    """List the player's places on waiting lists, and then their reservations."""
    waiting = select(Entry).filter_by(player_id=player.id, waiting=True).order_by(Entry.id)
    held = select(Reservation).filter_by(player_id=player.id).order_by(Reservation.id)
    return [*db.session.scalars(waiting), *db.session.scalars(held)]


def game_of(place: HeldPlace) -> Game:
    return db.session.get_one(Game, place.game_id)


def is_banned_from(player: Player, game: Game) -> bool:
    return player.id in bans_at(game.venue, game.date)


@operation
def take_place(by: Actor, place: HeldPlace) -> None:
    """Take a place away. A freed seat goes to the first in line, unless the game is played."""
    game, player = game_of(place), place.player
    lost = LostPlace(game=game, player=player, night=game.date)
    if isinstance(place, Entry):
        lost.turn, lost.signed_in_at = place.id, place.signed_in_at
        lost.id_age, lost.consented = place.id_age, place.consented
    if _is_over(by, game):
        db.session.delete(place)
    elif isinstance(place, Entry):
        seat_moved_up(by, game, sign_out(by, game, player))
    else:
        free_seat(by, game, player)
    db.session.add(lost)
    settle(by, game)


@operation
def give_places_back(by: Actor, player: Player) -> None:
    """Restore the places that no ban forbids now, except a seat that has gone to another."""
    query = select(LostPlace).filter_by(player_id=player.id).order_by(LostPlace.id)
    for lost in db.session.scalars(query).all():
        game = lost.game
        if is_banned_from(player, game):
            continue
        db.session.delete(lost)
        if game.date != lost.night or has_place(player, game):
            continue
        if lost.turn:
            _back_in_line(by, lost)
        else:
            restore_reservation(by, game, player)


def has_place(player: Player, game: Game) -> bool:
    """Whether the player is signed in to the game, waiting for it or has reserved."""
    own = (
        select(model.id).filter_by(game_id=game.id, player_id=player.id)
        for model in (Entry, Reservation)
    )
    return any(db.session.scalar(query) for query in own)


def _take_places(by: Actor, player: Player) -> None:
    for place in places_of(player):
        if is_banned_from(player, game_of(place)):
            take_place(by, place)


def _back_in_line(by: Actor, lost: LostPlace) -> None:
    game, player = lost.game, lost.player
    entry = Entry(id=lost.turn, game_id=game.id, player=player, waiting=True)
    entry.signed_in_at = lost.signed_in_at or by.now
    entry.id_age, entry.consented = lost.id_age, lost.consented
    db.session.add(entry)
    audit.record(by, "signed a player in to", game, {"player": (None, player.id)})
    if not _is_over(by, game):
        seat_moved_up(by, game, fill_from_waiting_list(game))
        settle(by, game)


def _is_over(by: Actor, game: Game) -> bool:
    return game.cancelled or game.date < game.venue.tonight(by.now) or has_result(game)
