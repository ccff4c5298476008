"""A player's own pages."""

from flask import Blueprint

from league.web.me import home

blueprint = Blueprint("me", __name__, url_prefix="/me")
for feature in (home,):
    blueprint.register_blueprint(feature.blueprint)
