"""Getting in: the first set-up, logging in, and passwords."""

from flask import Blueprint

from league.web.account import forgotten, login, password, setup

blueprint = Blueprint("account", __name__)
for feature in (forgotten, login, password, setup):
    blueprint.register_blueprint(feature.blueprint)
