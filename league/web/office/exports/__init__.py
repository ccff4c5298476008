"""Taking the league's figures elsewhere."""

from flask import Blueprint

from league.web.office.exports import pages, tokens, waiting

blueprint = Blueprint("exports", __name__, url_prefix="/exports")
for feature in (pages, tokens, waiting):
    blueprint.register_blueprint(feature.blueprint)
