"""Seasons, and everything that the office sets within one."""

from league.web.office.seasons import adjustments, closing, details, groups, minimums, rules

blueprint = details.blueprint
for feature in (adjustments, closing, groups, minimums, rules):
    blueprint.register_blueprint(feature.blueprint)
