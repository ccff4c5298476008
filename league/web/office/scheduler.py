from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("scheduler", __name__)


@blueprint.get("/scheduler")
@for_office
def index(**_: object) -> str:
    return "To be built."
