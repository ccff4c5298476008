from flask import Blueprint

from league.web.access import for_office

blueprint = Blueprint("pages", __name__)


@blueprint.get("/duplicates")
@for_office
def duplicates(**_: object) -> str:
    return "To be built."
