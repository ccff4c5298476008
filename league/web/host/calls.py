from flask import Blueprint

from league.web.access import for_hosts

blueprint = Blueprint("calls", __name__)


@blueprint.get("/calls")
@for_hosts
def index(**_: object) -> str:
    return "To be built."
