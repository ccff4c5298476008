"""One record a person."""

from flask import Blueprint

from league.web.office.people import anonymising, merging, pages, splitting

blueprint = Blueprint("people", __name__)
for feature in (anonymising, merging, pages, splitting):
    blueprint.register_blueprint(feature.blueprint)
