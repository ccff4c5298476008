"""Where the QR code on a player's card leads."""

from flask import Blueprint, render_template

from core import clock
from league.hosting.agenda import agenda_of
from league.hosting.door import Door
from league.web.access import for_hosts
from league.web.visitor import my_account
from venues.players.models import Player
from venues.signin.entries import entries_of

blueprint = Blueprint("cards", __name__)


@blueprint.get("/cards/<player:player>")
@for_hosts
def show(player: Player) -> str:
    """Tonight's games, the one still to be played first. Opening it signs nobody in."""
    games = [each.game for each in agenda_of(my_account(), clock.now()).tonight]
    player = player.kept
    doors = [
        (
            game,
            Door(game).verdict(player),
            next((entry for entry in entries_of(game) if entry.player is player), None),
        )
        for game in games
        if not (game.cancelled or player.anonymised_at)
    ]
    return render_template("host/card.html", player=player, doors=doors)
