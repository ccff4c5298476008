from flask import Blueprint

from league.web.access import for_anyone

blueprint = Blueprint("home", __name__)


@blueprint.get("")
@for_anyone
def index(**_: object) -> str:
    return "To be built."
