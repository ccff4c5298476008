"""Signing players in and out, the waiting list, and their numbers in the floor's log."""

from collections.abc import Collection

from sqlalchemy import delete, select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from venues.floor.log import floor_of, has_started
from venues.floor.state import Floor
from venues.game import Game, games_on
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.players.records import check_birth_date, check_in_use, kept_numbers
from venues.results.revisions import current_result, current_revision
from venues.signin.door_checks import DoorChecks, ShownAtDoor
from venues.signin.models import Entry, LostPlace, Reservation


def entries_of(game: Game) -> list[Entry]:
    """List the game's sign-ins in order of arrival."""
    return list(db.session.scalars(select(Entry).filter_by(game_id=game.id).order_by(Entry.id)))


def entry_of(game: Game, player: Player) -> Entry | None:
    return next((each for each in entries_of(game) if each.player is player), None)


def reservations_of(game: Game) -> list[Reservation]:
    """List the reservations of those who have not come yet, in the order that they asked."""
    query = select(Reservation).filter_by(game_id=game.id).order_by(Reservation.id)
    return list(db.session.scalars(query))


def reserved_players(game: Game) -> list[Player]:
    return [each.player for each in reservations_of(game)]


def taken_off_numbers(game: Game) -> list[int]:
    """List the players taken off the sign-in list since a result was last saved."""
    if not game.taken_off:
        return []
    revision = current_revision(game)
    return game.taken_off if game.taken_off_after == (revision.id if revision else None) else []


def earlier_games(game: Game) -> list[Game]:
    """List the same night's earlier games. A playoff has its own crowd, so it is left out."""
    night = [] if game.playoff else games_on(game.venue, game.date)
    return [each for each in night if each.number < game.number and not each.playoff]


def earlier_players(game: Game) -> list[Player]:
    """List who came to the night's previous game, with those left waiting first."""
    for previous in reversed(earlier_games(game)):
        entries = sorted(entries_of(previous), key=lambda entry: not entry.waiting)
        result = current_result(previous)
        placed = [placing.player for placing in result.placings] if result else []
        if players := list(dict.fromkeys([entry.player for entry in entries] + placed)):
            return players
    return []


@operation
def sign_in(by: Actor, game: Game, player: Player, papers: DoorChecks, shown: ShownAtDoor) -> Entry:
    """Seat the player, or put them on the waiting list. Signing in twice changes nothing."""
    entries = entries_of(game)
    for entry in entries:
        if entry.player is player:
            return entry
    check_in_use(player)
    if game.cancelled:
        raise Refusal("This game is cancelled.")
    if ban := bans_at(game.venue, game.date).get(player.id):
        raise Refusal(describe_ban(ban))
    if id_seen := bool(shown.id_seen or shown.born_on):
        check_birth_date(shown.born_on, game.date)
        seen = {"id_seen": True, "born_on": shown.born_on or player.born_on}
        audit.change(by, "saw the ID of", player, seen)
    papers.check(player, game, shown)
    audit.change(by, "brought back", player, {"archived": False})
    entry = Entry(game_id=game.id, player=player, waiting=True, signed_in_at=by.now)
    entry.id_age = papers.age.minimum if id_seen else None
    entry.consented = papers.consent
    for reservation in reservations_of(game):
        if reservation.player is player:
            db.session.delete(reservation)
            seated = sum(not each.waiting for each in entries)
            entry.waiting = game.room is not None and seated >= game.room
    db.session.add(entry)
    consent = {"agreed_to_be_filmed": (None, True)} if entry.consented else {}
    audit.record(by, "signed a player in to", game, {"player": (None, player.id), **consent})
    fill_from_waiting_list(game)
    return entry


@operation
def sign_out(by: Actor, game: Game, player: Player) -> list[Player]:
    """Take the player off the list. Returns whoever got a seat by it."""
    entry = db.session.scalar(select(Entry).filter_by(game_id=game.id, player_id=player.id))
    if entry is None:
        return []
    db.session.delete(entry)
    forget_lost_place(game, player)
    numbers, revision = taken_off_numbers(game), current_revision(game)
    game.taken_off, game.taken_off_after = [*numbers, player.id], revision.id if revision else None
    audit.record(by, "took a player off", game, {"player": (player.id, None)})
    return fill_from_waiting_list(game)


@operation
def forget_lost_place(game: Game, player: Player) -> None:
    """Someone who gives up their place must not be given back one that a merge took earlier."""
    db.session.execute(delete(LostPlace).filter_by(game_id=game.id, player_id=player.id))


@operation
def fill_from_waiting_list(game: Game) -> list[Player]:
    """Fill the free seats from the waiting list. Nobody banned gets one, and nobody loses one.

    Once play has begun on the floor, the late-entry rule says who comes in instead.
    """
    entries = entries_of(game)
    waiting = [entry for entry in entries if entry.waiting]
    if not waiting or has_started(game):
        return []
    taken = len(entries) - len(waiting) + len(reservations_of(game))
    free = game.room - taken if game.room else len(waiting)
    banned = bans_at(game.venue, game.date)
    seated = [entry for entry in waiting if entry.player_id not in banned][: max(free, 0)]
    for entry in seated:
        entry.waiting = False
    return [entry.player for entry in seated]


def numbers_now(game: Game, floor: Floor) -> dict[int, int]:
    """Map each number in the log to its player's number today, after any merge or split."""
    split = select(Entry.entered_as, Entry.player_id).filter_by(game_id=game.id)
    rows = db.session.execute(split.where(Entry.entered_as.is_not(None)))
    changed = kept_numbers(floor.players.keys()) | {was: now for was, now in rows if was}
    return {number: changed.get(number, number) for number in floor.players}


def numbers_in_log(game: Game, floor: Floor) -> dict[int, int]:
    """Map today's numbers to the log's. Of two merged records, the one that came counts."""
    now = numbers_now(game, floor)
    return {now[each]: each for each in sorted(now, key=lambda n: not floor.players[n].absent)}


@operation
def remember_floor_numbers(player: Player, games: Collection[Game]) -> None:
    """Store the player's number in each log, before their sign-ins go to another record."""
    for game in games:
        if floor := floor_of(game):
            own = select(Entry).filter_by(game_id=game.id, player_id=player.id)
            for entry in db.session.scalars(own).all():
                entry.entered_as = numbers_in_log(game, floor).get(player.id)
