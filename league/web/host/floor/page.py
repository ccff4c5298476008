from flask import Blueprint, render_template

from league.web.access import for_game_hosts
from venues.calendar.models import Game
from venues.floor.log import floor_of
from venues.house_rules.stored import game_rules

blueprint = Blueprint("page", __name__)


@blueprint.get("/games/<game:game>/floor")
@for_game_hosts
def show(game: Game) -> str:
    return render_template(
        "host/floor/page.html", game=game, floor=floor_of(game), rules=game_rules(game)
    )
