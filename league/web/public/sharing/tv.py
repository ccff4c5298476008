from flask import Blueprint

from league.web.access import for_anyone

blueprint = Blueprint("tv", __name__)


@blueprint.get("/venues/<venue:venue>/tv")
@for_anyone
def show(**_: object) -> str:
    return "To be built."
