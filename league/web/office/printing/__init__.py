"""The office's sheets."""

from flask import Blueprint

from league.web.office.printing import chips, pages, runs

blueprint = Blueprint("printing", __name__)
for feature in (chips, pages, runs):
    blueprint.register_blueprint(feature.blueprint)
