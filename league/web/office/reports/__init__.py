"""The office's reports."""

from flask import Blueprint

from league.web.office.reports import pages

blueprint = Blueprint("reports", __name__)
for feature in (pages,):
    blueprint.register_blueprint(feature.blueprint)
