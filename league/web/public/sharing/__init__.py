"""The league on other screens: embeds, the TV and calendars."""

from flask import Blueprint

from league.web.public.sharing import tv

blueprint = Blueprint("sharing", __name__)
for feature in (tv,):
    blueprint.register_blueprint(feature.blueprint)
