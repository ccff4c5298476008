from flask import Blueprint

from league.web.access import for_game_hosts

blueprint = Blueprint("flight", __name__)


@blueprint.get("/games/<game:game>/field")
@for_game_hosts
def show(**_: object) -> str:
    return "To be built."
