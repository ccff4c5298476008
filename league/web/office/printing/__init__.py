"""The office's sheets."""

from flask import Blueprint

from league.web.office.printing import pages

blueprint = Blueprint("printing", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
