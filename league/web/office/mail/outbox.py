from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("outbox", __name__)


@blueprint.get("/mail")
@for_office
def index(**_: object) -> str:
    return "To be built."
