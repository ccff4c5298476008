from flask import Blueprint

from league.web.access import for_hosts

blueprint = Blueprint("addresses", __name__)


@blueprint.get("/addresses")
@for_hosts
def index(**_: object) -> str:
    return "To be built."
