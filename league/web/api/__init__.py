"""The JSON API."""

from flask import Blueprint

from league.web.api import description

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
for feature in (description,):
    blueprint.register_blueprint(feature.blueprint)
