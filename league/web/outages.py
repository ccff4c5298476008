"""The page for when the database is away or a disk is full. It is made without either."""

import errno
from contextlib import suppress

from flask import Flask, Response, current_app, request
from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as NoFreeConnection
from werkzeug.exceptions import HTTPException

from core.database import db
from league.web.request_log import reference

RETRY_SECONDS = 10
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_DISK_FULL = "53100"  # PostgreSQL's code


def install(app: Flask) -> None:
    app.teardown_appcontext(_let_go)


def cause_of(error: BaseException | None) -> str | None:
    """In words, if it is one that passes, and no fault in our code."""
    cause = error.orig if isinstance(error, OperationalError) else error
    sqlite_code = getattr(cause, "sqlite_errorname", "")
    if (
        sqlite_code == "SQLITE_FULL"
        or getattr(cause, "sqlstate", None) == _DISK_FULL
        or (isinstance(cause, OSError) and cause.errno in _NO_ROOM)
    ):
        return "The server's disk is full. Please tell the league office."
    if sqlite_code.startswith("SQLITE_IOERR"):
        return "The server cannot use its disk, which may be full. Please tell the league office."
    if isinstance(error, OperationalError | NoFreeConnection):
        return "The league's database is busy or out of reach."
    return None


def outage_page(cause: str) -> Response:
    reading = request.method in ("GET", "HEAD")
    # Not `render_template`, whose context reads the league and the visitor.
    page = current_app.jinja_env.get_template("outage.html").render(
        cause=cause, reading=reading, typed=_typed(), reference=reference()
    )
    return Response(page, 503, {"Refresh": str(RETRY_SECONDS)} if reading else {})


def _typed() -> list[tuple[str, str]]:
    """The form that was sent, with its one-time key. Not one that has a file or a secret."""
    if request.mimetype != "application/x-www-form-urlencoded" or "account" in request.blueprints:
        return []
    try:
        sent = request.form
    except HTTPException:
        return []
    if "csrf_token" not in sent or any("password" in name for name in sent):
        return []
    return list(sent.items(multi=True))


def _let_go(_error: BaseException | None) -> None:
    """The answer is made by now, and a connection that has just broken must not spoil it."""
    with suppress(DBAPIError):
        db.session.rollback()
