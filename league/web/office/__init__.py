"""The league office."""

from flask import Blueprint

from league.web.office import (
    audit,
    bans,
    bonuses,
    calendar,
    covers,
    dashboard,
    disputes,
    holidays,
    invitations,
    mail,
    news,
    players,
    playoffs,
    printing,
    prizes,
    profile,
    scheduler,
    seasons,
    slots,
    staff,
    venues,
    wrong_night,
)

blueprint = Blueprint("office", __name__, url_prefix="/office")
for feature in (
    audit,
    bans,
    bonuses,
    calendar,
    covers,
    dashboard,
    disputes,
    holidays,
    invitations,
    mail,
    news,
    players,
    playoffs,
    printing,
    prizes,
    profile,
    scheduler,
    seasons,
    slots,
    staff,
    venues,
    wrong_night,
):
    blueprint.register_blueprint(feature.blueprint)
