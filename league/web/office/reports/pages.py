from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("pages", __name__)


@blueprint.get("/reports")
@for_office
def index(**_: object) -> str:
    return "To be built."
