"""Bringing files in."""

from flask import Blueprint

from league.web.office.imports import columns, pages, preview, runs

blueprint = Blueprint("imports", __name__)
for feature in (pages, columns, preview, runs):
    blueprint.register_blueprint(feature.blueprint)
