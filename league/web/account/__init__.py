"""Getting in: the first set-up, logging in, and passwords."""

from flask import Blueprint

from league.web.account import login, password, setup

blueprint = Blueprint("account", __name__)
for feature in (login, password, setup):
    blueprint.register_blueprint(feature.blueprint)
