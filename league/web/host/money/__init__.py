"""A game's money on the host's phone. A free game has none of these pages."""

from flask import Blueprint

from league.web.host.money import cash_up, collecting, deals, desk, hands, payouts, receipts

blueprint = Blueprint("money", __name__, url_prefix="/games/<game:game>")
for feature in (cash_up, collecting, deals, desk, hands, payouts, receipts):
    blueprint.register_blueprint(feature.blueprint)
