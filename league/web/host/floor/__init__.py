"""Running the game itself from a phone."""

from flask import Blueprint

from league.web.host.floor import page

blueprint = Blueprint("floor", __name__)
for feature in (page,):
    blueprint.register_blueprint(feature.blueprint)
