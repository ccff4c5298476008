"""Running the game itself from a phone."""

from flask import Blueprint

from league.web.host.floor import aids, colour_up, finish, generator, log, page

blueprint = Blueprint("floor", __name__)
for feature in (
    finish,
    log,
    aids,
    colour_up,
    generator,
    page,
):
    blueprint.register_blueprint(feature.blueprint)
