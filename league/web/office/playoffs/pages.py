from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("pages", __name__)


@blueprint.get("/playoffs")
@for_office
def index(**_: object) -> str:
    return "To be built."


@blueprint.get("/playoffs/<playoff:playoff>")
@for_office
def show(**_: object) -> str:
    return "To be built."
