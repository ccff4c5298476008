"""Cookies, CSRF protection, headers and limits that hold for every request."""

from datetime import timedelta

from flask import Flask, Response, abort, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from league.web import secret_key

_FRAMEABLE = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
_POLICY = f"{_FRAMEABLE}; frame-ancestors 'none'"
_csrf = CSRFProtect()


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=5 * 1024 * 1024,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # Outlasts a login, so that a form left open still has its CSRF token afterwards.
        PERMANENT_SESSION_LIFETIME=timedelta(days=365),
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_CHECK_DEFAULT=False,  # the access guard calls `check_csrf`
    )
    app.session_interface = _Cookies()
    secret_key.install(app)
    _csrf.init_app(app)
    app.before_request(_refuse_nul)
    app.after_request(_add_headers)
    if proxies := app.config["SETTINGS"].proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=proxies)  # type: ignore[method-assign]


def check_csrf() -> None:
    _csrf.protect()


def allow_framing(response: Response) -> Response:
    """Only for a page that is the same for everyone, and has nothing on it to press."""
    response.headers["Content-Security-Policy"] = _FRAMEABLE
    return response


def _refuse_nul() -> None:
    """PostgreSQL cannot even compare with one. Form fields drop theirs."""
    if any("\0" in value for _, value in request.args.items(multi=True)):
        abort(400)


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # some addresses hold one-time tokens
    # Not no-store, which would make Back lose what was typed.
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
