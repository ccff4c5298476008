from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("backups", __name__)


@blueprint.get("/backups")
@for_office
def index(**_: object) -> str:
    return "To be built."
