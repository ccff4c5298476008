from flask import Blueprint, Response

from league.printing.host_sheet import game_host_sheet
from league.web.access import for_game_hosts
from league.web.pdf import send_sheet
from venues.calendar.models import Game

blueprint = Blueprint("sheet", __name__)


@blueprint.get("/games/<game:game>/sheet.pdf")
@for_game_hosts
def print_sheet(game: Game) -> Response:
    return send_sheet(game_host_sheet(game))
