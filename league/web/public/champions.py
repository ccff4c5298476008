from flask import Blueprint

from league.web.access import for_anyone

blueprint = Blueprint("champions", __name__)


@blueprint.get("/champions")
@for_anyone
def index(**_: object) -> str:
    return "To be built."
