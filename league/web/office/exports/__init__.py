"""Taking the league's figures elsewhere."""

from flask import Blueprint

from league.web.office.exports import pages

blueprint = Blueprint("exports", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
