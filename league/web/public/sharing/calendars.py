"""iCalendar feeds of the league's and each venue's games."""

import re

from flask import Blueprint, Response

from core import clock
from league.publishing.exports.calendar_feed import league_calendar, venue_calendar
from league.web.access import for_anyone
from venues.venue import Venue

blueprint = Blueprint("calendars", __name__)


@blueprint.get("/calendar.ics")
@for_anyone
def league() -> Response:
    return Response(league_calendar(clock.now()), mimetype="text/calendar")


@blueprint.get("/venues/<venue:venue>/calendar.ics")
@for_anyone
def venue(venue: Venue) -> Response:
    return Response(venue_calendar(venue, clock.now()), mimetype="text/calendar")


def subscription_url(feed: str) -> str:
    """The feed's `webcal:` URL. A phone subscribes to that, but imports `https:` only once."""
    return re.sub("^https?:", "webcal:", feed)
