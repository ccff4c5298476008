"""Which players a host or a regional manager may edit: those who have come to their venues."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import ColumnElement, CompoundSelect, select

from core.accounts import Account
from core.audit import Actor
from core.database import db
from core.refusal import Refusal
from venues.game import Game
from venues.players.models import IN_USE, Player
from venues.players.records import players_by_number
from venues.reach import sees_player
from venues.results.models import Placing, Revision
from venues.search import search_among, search_players
from venues.signin.models import Entry
from venues.staff import venues_of
from venues.venue import Venue

_VISITS = (
    select(Placing.player_id, Game.venue_id, Game.date)
    .join(Revision, Revision.id == Placing.revision_id)
    .join(Game, Game.id == Revision.game_id)
    .where(Revision.superseded_by.is_(None))
)
_SIGN_INS = select(Entry.player_id, Game.venue_id, Game.date).join(Game)


def venues_visited(players: Collection[int], *where: ColumnElement[bool]) -> dict[int, list[int]]:
    """Map each player's number to the ids of the venues they have come to, latest first."""
    visits: CompoundSelect[int, int, date] = _VISITS.where(
        Placing.player_id.in_(players), *where
    ).union(_SIGN_INS.where(Entry.player_id.in_(players), *where))
    found: dict[int, list[int]] = {number: [] for number in players}
    for number, venue_id, _ in sorted(db.session.execute(visits), key=lambda v: v[2], reverse=True):
        if venue_id not in found[number]:
            found[number].append(venue_id)
    return found


def host_venue(player: Player, preferred: Venue) -> Venue:
    """Choose a venue whose host knows the player: `preferred`, or else where they last played."""
    visited = venues_visited([player.id])[player.id]
    if preferred.id in visited:
        return preferred
    venues = (db.session.get_one(Venue, venue_id) for venue_id in visited)
    return next((venue for venue in venues if not venue.archived), preferred)


def own_players(account: Account, players: Collection[int]) -> set[int]:
    """Return those of these player numbers that the account may edit."""
    if account.is_office or not players:
        return set(players)
    own = {venue.id for venue in venues_of(account)}
    return {number for number, visited in venues_visited(players).items() if own & set(visited)}


def search_own_players(account: Account, text: str, *, limit: int) -> list[Player]:
    """Search by name or number among the players that the account sees, archived or not."""
    if account.is_office:
        return search_players(text, archived_too=True, limit=limit)
    own = select(Player.id, Player.name).where(sees_player(account), IN_USE)
    names = dict(db.session.execute(own).all())
    found = sorted(search_among(text, names), key=lambda number: (names[number], number))[:limit]
    return sorted(players_by_number(found).values(), key=lambda player: player.search_key)


def check_own_player(by: Actor, player: Player) -> None:
    if not (by.is_office or (by.account and own_players(by.account, [player.id]))):
        raise Refusal(f"{player.display_name} has not played at a venue of yours. Ask the office.")
