from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("pages", __name__)


@blueprint.get("/print")
@for_office
def index(**_: object) -> str:
    return "To be built."


@blueprint.get("/playoffs/<playoff:playoff>/print")
@for_office
def playoff(**_: object) -> str:
    return "To be built."
