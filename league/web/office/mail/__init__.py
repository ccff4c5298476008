"""The outbox, the mail server, and writing to people."""

from flask import Blueprint

from league.web.office.mail import outbox, server, writing

blueprint = Blueprint("mail", __name__)
for feature in (outbox, server, writing):
    blueprint.register_blueprint(feature.blueprint)
