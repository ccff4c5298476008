from flask import Blueprint

from league.web.access import for_anyone

blueprint = Blueprint("joining", __name__)


@blueprint.get("/venues/<venue:venue>/join")
@for_anyone
def join(**_: object) -> str:
    return "To be built."
