"""Marking a player as a host or bar staff, which the season's rules may score differently."""

from core import audit
from core.audit import Actor
from core.database import operation
from league.seasons.coverage import all_seasons
from league.standings.totals import update_player
from venues.players.models import Player


@operation
def set_staff(by: Actor, player: Player, staff: bool) -> None:
    if audit.change(by, "edited", player, {"staff": staff}):
        for season in all_seasons():
            if not season.closed:
                update_player(season, player)
