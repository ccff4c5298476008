"""Undoing an event of a floor's log, with what it did to the sign-in list."""

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.games.bans import apply_penalty_bans
from league.games.hosting.signin import sign_in
from league.games.tables.actions import open_floor, run_action
from league.games.tables.seating import Tables, seat_moved_up
from league.ledger.settlement import settle
from venues.floor import events, leaving
from venues.floor.events import EntrySnapshot, ReservationSnapshot, SignInSnapshot
from venues.floor.replay import undo
from venues.floor.state import Floor
from venues.game import Game
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.players.records import check_in_use, set_archived
from venues.signin import entries
from venues.signin.models import Entry, Reservation
from venues.signin.reservations import cancel_reservation


@operation
def undo_event(by: Actor, game: Game, number: int) -> Floor:
    """Undo an event, or put one back by undoing its undo.

    Then restore the player's sign-in or reservation, send whoever took their seat back to the
    waiting list, settle the books, and make or lift any ban.
    """
    before = Tables(game, open_floor(by, game), by.now)
    log = before.floor.log
    event = log[number - 1].event if 1 <= number <= len(log) else None
    was = event.was if isinstance(event, events.DoorEvent) else None
    player = db.session.get_one(Player, was.player).kept if was else None
    now = before.listing(player) if player else None
    floor = run_action(by, game, lambda floor: undo(floor, number).noting(now))
    if was and player:
        _restore_sign_in(by, game, player, was)
    _sign_in_the_unlisted(by, Tables(game, floor, by.now), before)
    if was:
        _make_room(by, game, was, before)
        settle(by, game)
    apply_penalty_bans(by, game)
    return open_floor(by, game)


def _restore_sign_in(by: Actor, game: Game, player: Player, was: SignInSnapshot) -> None:
    if was.night != game.date:
        raise Refusal(f"The game has moved to another night since. Sign {player.name} in again.")
    if was.entry:
        stays_archived = was.archived and player.archived
        _restore_entry(by, game, player, was.entry)
        if stays_archived:  # signing in has brought them back
            set_archived(by, player, True)
        return
    if was.reservation:  # first, or the waiting list would take the seat
        _restore_reservation(by, game, player, was.reservation)
    else:
        seat_moved_up(by, game, cancel_reservation(by, game, player))
    seat_moved_up(by, game, entries.sign_out(by, game, player))


def _restore_entry(by: Actor, game: Game, player: Player, was: EntrySnapshot) -> None:
    """Sign the player in again, in their old turn. The door may have barred them since."""
    id_seen = was.id_age is not None and player.id_seen  # which may have been withdrawn since
    entry = sign_in(by, game, player, id_seen=id_seen, consent=was.consented)
    entry.waiting, entry.signed_in_at, entry.id_age = was.waiting, was.signed_in_at, was.id_age
    if db.session.get(Entry, was.id) is None:
        entry.id = was.id


def _restore_reservation(by: Actor, game: Game, player: Player, was: ReservationSnapshot) -> None:
    check_in_use(player)
    if ban := bans_at(game.venue, game.date).get(player.id):
        raise Refusal(describe_ban(ban))
    if player not in entries.reserved_players(game):
        turn = None if db.session.get(Reservation, was.id) else was.id
        db.session.add(Reservation(id=turn, game=game, player=player, made_at=was.made_at))
        audit.record(by, "held a seat in", game, {"player": (None, player.id)})


def _sign_in_the_unlisted(by: Actor, tables: Tables, before: Tables) -> None:
    """Sign in whoever is back in a seat, where the log kept no sign-in for them."""
    listed = {each.player_id for each in tables.entries}
    for player, number in tables.numbers.items():
        back = player not in before.numbers and not tables.floor.players[number].absent
        if back and player not in listed:
            sign_in(by, tables.game, db.session.get_one(Player, player))


def _make_room(by: Actor, game: Game, was: SignInSnapshot, before: Tables) -> None:
    """Send whoever got the seat back to the waiting list, if the game is now over capacity."""
    tables = Tables(game, open_floor(by, game), by.now)
    if not game.room or tables.taken <= max(game.room, before.taken):
        return
    others = (each for each in tables.entries if each.player_id != was.player)
    moved_up = [each for each in others if each.player_id in was.line and not each.waiting]
    if tables.floor.started_at or not moved_up:
        raise Refusal(f"All {game.room} seats are taken, so that cannot be undone.")
    moved_up[-1].waiting = True
    if number := tables.numbers.get(moved_up[-1].player_id):
        _unseat(by, game, number)


def _unseat(by: Actor, game: Game, player: int) -> None:
    def decide(floor: Floor) -> events.Event:
        for number, _, event in reversed(floor.log):
            seated = event.entrants if isinstance(event, events.Entered) else ()
            if [each.player for each in seated] == [player] and number not in floor.undone:
                return undo(floor, number)
        return leaving.take_off(floor, player)

    run_action(by, game, decide)
