from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("writing", __name__)


@blueprint.get("/mail/write")
@for_office
def write(**_: object) -> str:
    return "To be built."
