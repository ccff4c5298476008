"""Looking up, adding and editing players."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.chunks import chunks
from core.database import db, operation
from core.email_addresses import checked_email
from core.names import checked_name, name_key, search_key
from core.profile import the_league
from core.refusal import Refusal
from venues.players.display_names import number_namesakes, set_display_name
from venues.players.models import Alias, Player

HOSTS_KEY = "new-"  # starts the key of everyone whom a host adds


@dataclass(frozen=True)
class Newcomer:
    """Someone who has no record yet."""

    name: str
    key: str | None = None  # the same key always gives the same player
    source_id: str | None = None
    number: int | None = None  # taken when they joined online. They are added unlisted.


def numbered_player(number: int) -> Player:
    """Return the record with this number, even if it was merged, or refuse."""
    if (player := db.session.get(Player, number)) is None:
        raise Refusal(f"No player has the number {number}.")
    return player


def players_by_number(numbers: Collection[int]) -> dict[int, Player]:
    found: dict[int, Player] = {}
    for some in chunks(numbers, 5000):
        found |= {p.id: p for p in db.session.scalars(select(Player).where(Player.id.in_(some)))}
    return found


def listing_keys(numbers: Collection[int]) -> dict[int, tuple[str, str]]:
    """Load the keys that order players by name, at a tenth of the cost of their records."""
    found: dict[int, tuple[str, str]] = {}
    query = select(Player.id, Player.name_key, Player.source_id)
    for some in chunks(numbers, 5000):
        rows = db.session.execute(query.where(Player.id.in_(some))).all()
        found |= {number: (key, source_id or "") for number, key, source_id in rows}
    return found


def kept_numbers(numbers: Collection[int]) -> dict[int, int]:
    """Map each of these numbers that was merged to the number that its player has now."""
    possible = [number for number in numbers if 0 < number < 2**31]
    query = select(Player).where(Player.id.in_(possible), Player.merged_into_id.is_not(None))
    return {player.id: player.kept.id for player in db.session.scalars(query)}


def anonymised_numbers() -> list[int]:
    return list(db.session.scalars(select(Player.id).where(Player.anonymised_at.is_not(None))))


def aliases_by_key() -> dict[str, list[Player]]:
    """Map each alias's `name_key` to the players who go by it. None is a merged record."""
    players: dict[str, list[Player]] = defaultdict(list)
    for alias in db.session.scalars(select(Alias).order_by(Alias.player_id)):
        if alias.player not in players[alias.name_key]:
            players[alias.name_key].append(alias.player)
    return dict(players)


def aliases_of(player: Player) -> list[str]:
    query = select(Alias.name).filter_by(player_id=player.id).order_by(Alias.id)
    return [name for name in dict.fromkeys(db.session.scalars(query)) if name != player.name]


def find_newcomer(key: str) -> Player | None:
    player = db.session.scalar(select(Player).filter_by(newcomer_key=key))
    return player.kept if player else None


def check_in_use(player: Player) -> None:
    """Refuse a player who was merged or anonymised."""
    if player.anonymised_at:
        raise Refusal(f"Player #{player.number} has been anonymized.")
    if player.merged_into:
        raise Refusal(f"Player #{player.number} was merged into {player.kept.label}.")


@operation
def add_player(by: Actor, newcomer: Newcomer) -> Player:
    """Add a player, or return the one who has this newcomer's key. Namesakes are allowed."""
    known = find_newcomer(newcomer.key) if newcomer.key else None
    return known or add_players(by, [newcomer])[0]


@operation
def add_players(by: Actor, newcomers: Sequence[Newcomer]) -> list[Player]:
    players = [Player(newcomer_key=each.key, source_id=each.source_id) for each in newcomers]
    for player, newcomer in zip(players, newcomers, strict=True):
        player.name, player.added_at = checked_player_name(newcomer.name), by.now
        if newcomer.number:
            player.id, player.unlisted = newcomer.number, True
        _index(player)
    db.session.add_all(players)
    number_namesakes({player.display_key for player in players})
    audit.record_each(by, "added", players)
    return players


@operation
def edit_player(
    by: Actor,
    player: Player,
    *,
    name: str,
    email: str,
    phone: str,
    notes: str,
    born_on: date | None,
    id_seen: bool,
) -> None:
    check_in_use(player)
    check_birth_date(born_on, by.now.date())
    values = {
        "name": checked_player_name(name),
        "email": checked_email(email, stored=player.email) if email else "",
        "phone": phone,
        "notes": notes,
        "born_on": born_on,
        "id_seen": id_seen,
    }
    audit.change(by, "edited", player, values)
    reindex(player)


def reindex(player: Player) -> None:
    """Refresh a player's keys and display name, after a rename, a merge or its undo."""
    former_key = player.display_key
    _index(player)
    number_namesakes({former_key, player.display_key})


@operation
def set_archived(by: Actor, player: Player, archived: bool) -> None:
    """Archive a player or bring them back. They keep their results, but hosts do not see them."""
    check_in_use(player)
    audit.change(by, "archived" if archived else "brought back", player, {"archived": archived})


@operation
def list_player(by: Actor, player: Player) -> None:
    """Make an unlisted player public. Only now are they anyone's namesake."""
    if player.unlisted:
        player.unlisted = False
        audit.record(by, "made public", player)
        number_namesakes({player.display_key})


def check_birth_date(born_on: date | None, today: date) -> None:
    if born_on and not date(1900, 1, 1) <= born_on < today:
        raise Refusal("Check the year of that birth date.", field="born_on")


def checked_player_name(name: str) -> str:
    name = checked_name(name)
    if not any(letter.isalnum() for letter in name):
        raise Refusal(f"“{name}” is not a name: it has no letters.", field="name")
    return name


def _index(player: Player) -> None:
    player.name_key, player.named_at_change = name_key(player.name), the_league().change_count
    # A search finds the kept record instead, by its alias.
    player.search_key = (
        "" if player.merged_into_id or player.anonymised_at else search_key(player.name)
    )
    set_display_name(player)
