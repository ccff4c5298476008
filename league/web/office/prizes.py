from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("prizes", __name__)


@blueprint.get("/playoffs/<playoff:playoff>/prizes")
@for_office
def index(**_: object) -> str:
    return "To be built."
