from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("invitations", __name__)


@blueprint.get("/playoffs/<playoff:playoff>/invitations")
@for_office
def index(**_: object) -> str:
    return "To be built."
