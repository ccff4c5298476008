"""Recording who was turned away as under age, and warning when a result names them."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.games.hosting.newcomers import PlayerRef, archive_unplayed, find_or_add_player
from league.games.hosting.signin import age_rule
from venues.game import Game
from venues.players.models import IN_USE, Player
from venues.players.records import check_in_use, players_by_number

_LATELY = timedelta(days=365)


@operation
def turn_away(by: Actor, game: Game, who: PlayerRef) -> Player:
    """Record that someone is under age. A newcomer is added unlisted, so the next host knows."""
    if not (minimum := age_rule(game).minimum):
        raise Refusal("This game has no age limit.")
    player = find_or_add_player(by, game, who)
    check_in_use(player)
    found = {"turned_away_under": minimum, "turned_away_on": game.date, "id_seen": False}
    audit.change(by, "turned away", player, found)
    archive_unplayed(by, game, [player])
    return player


def lately_turned_away(game: Game) -> list[Player]:
    # In a query of its own, or SQLite would take the index of those in use, and read them all.
    lately = select(Player.id).where(Player.turned_away_on > game.date - _LATELY).correlate(None)
    query = select(Player).where(Player.id.in_(lately), IN_USE)
    return [player for player in db.session.scalars(query) if player.doubted_age]


def age_warnings(game: Game, numbers: Collection[int]) -> list[str]:
    """Warn of under-age players in a result. None stops the save, as they did play."""
    players = [e for e in players_by_number(numbers).values() if e.born_on or e.doubted_age]
    if not players:
        return []
    rule, cost = age_rule(game), "" if game.playoff else " They will still score."
    reasons = (rule.doubt(e) or rule.why_too_young(e, game.venue, game.date) for e in players)
    return [why + cost for why in reasons if why]
