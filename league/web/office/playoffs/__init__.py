"""Planning the playoffs, and ruling on their fields."""

from flask import Blueprint

from league.web.office.playoffs import flights, pages, plan, review, rulings, stages

blueprint = Blueprint("playoffs", __name__)
for feature in (flights, pages, plan, review, rulings, stages):
    blueprint.register_blueprint(feature.blueprint)
