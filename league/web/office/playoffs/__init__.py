"""Planning the playoffs, and ruling on their fields."""

from flask import Blueprint

from league.web.office.playoffs import pages

blueprint = Blueprint("playoffs", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
