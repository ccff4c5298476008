"""The other spellings that a player is known by."""

from collections import defaultdict

from sqlalchemy import select

from core.database import db
from venues.players.models import Alias, Player


def aliases_by_key() -> dict[str, list[Player]]:
    """By `name_key`, the players who also go by that name. None of them is a merged record."""
    players: dict[str, list[Player]] = defaultdict(list)
    for alias in db.session.scalars(select(Alias).order_by(Alias.player_id)):
        if alias.player not in players[alias.name_key]:
            players[alias.name_key].append(alias.player)
    return dict(players)


def aliases_of(player: Player) -> list[str]:
    query = select(Alias.name).filter_by(player_id=player.id).order_by(Alias.id)
    return [name for name in dict.fromkeys(db.session.scalars(query)) if name != player.name]
