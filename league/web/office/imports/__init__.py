"""Bringing files in."""

from flask import Blueprint

from league.web.office.imports import pages

blueprint = Blueprint("imports", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
