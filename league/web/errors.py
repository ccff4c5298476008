"""What people see when a request cannot be answered."""

from flask import Flask, Response, current_app, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from core.database import db
from core.refusal import Conflict, Refusal
from core.throttle import Throttled
from league.api.reporting import KeyReused
from league.api.resources import Error

_MESSAGES = {
    400: ("That request made no sense to us", "Go back, check the address, and try again."),
    401: (
        "Your login has ended",
        "Nothing was saved yet. Log in again in a new tab, then reload this one to send it.",
    ),
    403: ("This page is not for your account", "If you need it, ask the league office."),
    404: ("There is nothing at this address", "Check it for a slip, or start from the front page."),
    405: ("This address is not a page", "Go back, and use the button there."),
    413: ("That is too large", "Go back and send something smaller. A file can be 5 MB at most."),
}
_FAULT = ("Something went wrong on our side", "Nothing was changed. Please try again.")
_FOR_PROGRAMS = {
    400: ("malformed", "The request could not be read."),
    401: ("unauthorized", "Send a token that is not revoked, as “Authorization: Bearer …”."),
    403: ("forbidden", "This token is not for the game's venue."),
    404: ("not_found", "There is nothing at this address. See /api/v1/openapi.json."),
    405: ("method_not_allowed", "This address does not take that method."),
    413: ("too_large", "A request can be 5 MB at most."),
    415: ("not_json", "Send JSON, with “Content-Type: application/json”."),
}


class Malformed(Refusal):
    """A program's request does not fit the API's description."""


class Absent(Refusal):
    """A program asked for something that is not there yet."""


_REFUSALS = {
    Malformed: (400, "malformed"),
    Absent: (404, "not_found"),
    Conflict: (409, "conflict"),
    KeyReused: (422, "key_reused"),
    Throttled: (429, "throttled"),
    Refusal: (422, "refused"),
}


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(OperationalError, _database_down)


def status_of(refusal: Refusal) -> int:
    return _classify(refusal)[0]


def is_api_request() -> bool:
    return request.path == "/api" or request.path.startswith("/api/")


def _classify(refusal: Refusal) -> tuple[int, str]:
    return next(found for kind, found in _REFUSALS.items() if isinstance(refusal, kind))


def _api_error(status: int, code: str, message: str, field: str | None = None) -> Response:
    text = Error(error=code, message=message, field=field).model_dump_json()
    return Response(text, status, mimetype="application/json")


def _api_http_error(error: HTTPException) -> Response:
    status = error.code or 500
    other = ("fault", ". ".join(_FAULT)) if status >= 500 else _FOR_PROGRAMS[400]
    response = _api_error(status, *_FOR_PROGRAMS.get(status, other))
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _wants_json() -> bool:
    return request.is_json or request.accept_mimetypes.best == "application/json"


def _answer(status: int, code: str, title: str, message: str) -> ResponseReturnValue:
    if _wants_json():
        return jsonify(error=code, message=f"{title}. {message}"), status
    return render_template("error.html", status=status, title=title, message=message), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if is_api_request():
        return _api_http_error(error)
    status = error.code or 500
    if status == 401 and request.method == "GET" and not _wants_json():
        return redirect(url_for("account.login.log_in", next=request.full_path.rstrip("?")))
    if isinstance(error, CSRFError):
        advice = "Nothing was saved. Go back, reload the page and send it again."
        return _answer(400, "csrf", "This form has expired", advice)
    db.session.rollback()
    if status == 404 and request.method == "POST" and request.endpoint:
        return _answer(404, "http", "That is no longer there", "It has been removed already.")
    return _answer(status, "login" if status == 401 else "http", *_MESSAGES.get(status, _FAULT))


def _refusal(refusal: Refusal) -> ResponseReturnValue:
    if is_api_request():
        return _api_error(*_classify(refusal), refusal.message, refusal.field)
    if _wants_json():
        return jsonify(error="refused", message=refusal.message), status_of(refusal)
    return _answer(status_of(refusal), "refused", "That cannot be done", refusal.message)


def _database_down(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", error.orig)
    message = "The league's database is busy or out of reach. Nothing was changed. Try again soon."
    if is_api_request():
        return _api_error(503, "unavailable", message)
    if _wants_json():
        return jsonify(error="unavailable", message=message), 503
    return message, 503, {"Content-Type": "text/plain"}  # the usual page would need the database
