"""One record a person."""

from flask import Blueprint

from league.web.office.people import pages

blueprint = Blueprint("people", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
