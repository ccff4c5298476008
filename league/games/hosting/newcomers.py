"""Adding, renaming and removing a host's newcomers, and telling namesakes apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.integrity import referenced_ids
from core.names import checked_name, search_key
from core.refusal import Refusal
from league.contacts.details import Contact, take_contact
from league.contacts.joiners import find_joiner
from league.playoffs.game_day.door import NO_NEWCOMERS
from venues.floor.log import log_length
from venues.game import Game
from venues.players.display_names import number_namesakes
from venues.players.models import Player
from venues.players.records import (
    HOSTS_KEY,
    Newcomer,
    add_player,
    check_in_use,
    find_newcomer,
    numbered_player,
    reindex,
    set_archived,
)
from venues.results.models import Placing, Revision
from venues.results.revisions import stood_at
from venues.signin.models import Entry, Reservation

_NEW_FOR = timedelta(days=3)
PlayerRef = int | Newcomer  # a player's number, or someone to add


def find_player(who: PlayerRef) -> Player | None:
    """Find a player by number or newcomer's key. A newcomer may still be only on a phone."""
    return find_newcomer(who.key or "") if isinstance(who, Newcomer) else numbered_player(who).kept


@operation
def find_or_add_player(by: Actor, game: Game, who: PlayerRef) -> Player:
    if not isinstance(who, Newcomer):
        return numbered_player(who).kept
    if game.playoff:
        raise Refusal(NO_NEWCOMERS)
    return add_newcomer(by, who)


@operation
def add_newcomer(by: Actor, newcomer: Newcomer) -> Player:
    """Add a player, once for their key. One who joined online gets the number on their card."""
    if (joiner := find_joiner(newcomer.key)) is None:
        return add_player(by, newcomer)
    player = add_player(by, replace(newcomer, number=joiner.number))
    joiner.player = player
    return player


def newcomers_among(game: Game, players: Iterable[Player], now: datetime) -> set[Player]:
    """Return those whom a host has just added, and who are known from no other night."""
    keyed = {each.id: each for each in players if (each.newcomer_key or "").startswith(HOSTS_KEY)}
    added = select(Player.id).where(Player.id.in_(keyed), Player.added_at > now - _NEW_FOR)
    recent = set(db.session.scalars(added)) if keyed else set()
    elsewhere = {
        number
        for number, venue_id, night in _appearances(recent)
        if (venue_id, night) != (game.venue_id, game.date)
    }
    return {keyed[number] for number in recent - elsewhere}


@operation
def rename_newcomer(by: Actor, game: Game, who: PlayerRef, name: str) -> None:
    if not search_key(name := checked_name(name)):
        raise Refusal(f"“{name}” is not a name: it has no letters.", field="name")
    if (player := find_player(who)) is None:
        return
    check_in_use(player)
    if not newcomers_among(game, [player], by.now):
        raise Refusal(f"{player.name} is not new here, so only the office can change the name.")
    audit.change(by, "edited", player, {"name": name})
    reindex(player)


@operation
def take_newcomers_contact(
    by: Actor, game: Game, who: PlayerRef, *, email: str, phone: str
) -> None:
    """Save what a newcomer tells their host, with the mail that those who join online get."""
    player = find_player(who)
    if player is None or not newcomers_among(game, [player], by.now):
        raise Refusal("Take their details under “Phones and e-mail”.")
    take_contact(by, player, Contact(email, phone, "week" if email else "never", bool(email)))


@operation
def archive_unplayed(by: Actor, game: Game, players: Iterable[Player]) -> None:
    """Archive the newcomers who are neither signed in nor in a result, and unarchive the rest."""
    new = newcomers_among(game, players, by.now)
    playing = {number for number, *_ in _appearances({player.id for player in new})}
    for player in sorted(new, key=lambda each: each.id):
        if not player.merged_into:
            set_archived(by, player, player.id not in playing)


@operation
def remove_if_unused(by: Actor, game: Game, player: Player) -> None:
    """Delete a newcomer whom nothing refers to. A floor's log might, with no foreign key."""
    noted = player.email or player.phone or player.notes
    if noted or log_length(game) or not newcomers_among(game, [player], by.now):
        return
    db.session.flush()
    if not referenced_ids(Player, {player.id}):
        audit.record(by, "removed", player)
        db.session.delete(player)
        db.session.flush()
        number_namesakes({player.display_key})


def disambiguate(names: Mapping[int, str]) -> dict[int, str]:
    """Add the player's number to each name that repeats, or "(new)" for a negative number."""
    uses = Counter(search_key(name) for name in names.values())
    return {
        number: name + (f" #{number}" if number > 0 else " (new)")
        if uses[search_key(name)] > 1
        else name
        for number, name in names.items()
    }


def name_formatter(players: Iterable[Player]) -> Callable[[Player], str]:
    names = disambiguate({player.id: player.name for player in players})
    return lambda player: names[player.id]


def earlier_namesakes(player: Player) -> list[Player]:
    query = select(Player).where(Player.search_key == player.search_key, Player.id < player.id)
    return list(db.session.scalars(query.order_by(Player.id)))


def _appearances(numbers: set[int]) -> list[tuple[int, int, date]]:
    """List these players' sign-ins, reservations and placings, with each venue and night."""
    if not numbers:
        return []
    where = (Game.venue_id, Game.date)
    placed = (
        select(Placing.player_id, *where)
        .join(Revision, Revision.id == Placing.revision_id)
        .join(Game, Game.id == Revision.game_id)
        .where(Placing.player_id.in_(numbers), stood_at(None))
    )
    listed = (
        select(model.player_id, *where)
        .join(Game, Game.id == model.game_id)
        .where(model.player_id.in_(numbers))
        for model in (Entry, Reservation)
    )
    return [(row[0], row[1], row[2]) for row in db.session.execute(placed.union(*listed))]
