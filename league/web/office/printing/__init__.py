"""The office's sheets."""

from flask import Blueprint

from league.web.office.printing import pages, runs

blueprint = Blueprint("printing", __name__)
for feature in (pages, runs):
    blueprint.register_blueprint(feature.blueprint)
