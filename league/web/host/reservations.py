"""Who has reserved a seat and not come."""

from flask import Blueprint, render_template, url_for
from werkzeug import Response

from league.web.access import for_game_hosts
from league.web.forms import Done, press
from league.web.visitor import actor
from venues.calendar.models import Game
from venues.players.models import Player
from venues.signin.entries import reservations_of
from venues.signin.reservations import cancel_reservation

blueprint = Blueprint("reservations", __name__)


@blueprint.get("/games/<game:game>/reservations")
@for_game_hosts
def index(game: Game) -> str:
    return render_template("host/reservations.html", game=game, held=reservations_of(game))


@blueprint.post("/games/<game:game>/reservations/<player:player>/free")
@for_game_hosts
def free(game: Game, player: Player) -> Response:
    back = url_for(".index", game=game)

    def run() -> Done:
        seated = [f"{each.name} now has it." for each in cancel_reservation(actor(), game, player)]
        return Done(back, " ".join([f"The seat is no longer held for {player.name}.", *seated]))

    return press(run, back=back)
