"""Tells a screen what time it is, since its own clock may say anything. clock.js reads it."""

from flask import Response

from core import clock
from league.floor.timeline import milliseconds


def with_server_time(response: Response) -> Response:
    """A header, so that a 304 has it too. `Date` would be up to a second out."""
    response.headers["Server-Time"] = str(milliseconds(clock.now()))
    return response
