"""Cookies, CSRF protection, headers and limits that hold for every request."""

import logging
import re
from datetime import timedelta
from functools import cache

from flask import Flask, Response, abort, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf.csrf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.urls import iri_to_uri

from league.web import secret_key

log = logging.getLogger(__name__)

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
    app.after_request(_keep_redirects_here)
    if proxies := app.config["SETTINGS"].proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=proxies)  # type: ignore[method-assign]
    else:
        app.before_request(_notice_a_proxy)


def check_csrf() -> None:
    _csrf.protect()


def allow_framing(response: Response) -> Response:
    """Only for a page that is the same for everyone, and has nothing on it to press."""
    response.headers["Content-Security-Policy"] = _FRAMEABLE
    return response


def is_path_here(address: str) -> bool:
    """Browsers read `//x` and `/\\x` as other sites, and drop tabs and line breaks first."""
    return bool(re.fullmatch(r"/(?!/)[^\\\x00-\x20\x7f]*", address))


def _keep_redirects_here(response: Response) -> Response:
    """The last line of defence: no view has a reason to send anyone to another site."""
    if target := response.headers.get("Location"):
        # Werkzeug's own redirects repeat the Host header.
        path = iri_to_uri(target).removeprefix(request.host_url.rstrip("/"))
        if not is_path_here(path):
            log.error("%s tried to redirect off the site.", request.endpoint)
            path = "/"
        response.headers["Location"] = path
    return response


def _notice_a_proxy() -> None:
    if "HTTP_X_FORWARDED_FOR" in request.environ:
        _warn_of_the_proxy()


@cache  # once is enough
def _warn_of_the_proxy() -> None:
    log.warning("A request came through a proxy. If it is yours, set BARLEAGUE_PROXIES=1.")


def _refuse_nul() -> None:
    """PostgreSQL cannot even compare with one. Form fields drop theirs."""
    if any("\0" in value for _, value in request.args.items(multi=True)):
        abort(400)


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"  # some addresses hold one-time tokens
    response.headers["Permissions-Policy"] = "camera=(), geolocation=(), microphone=()"
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    if request.is_secure:  # this host alone: the league's other subdomains are not ours to bind
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    # Not no-store, which would make Back lose what was typed.
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response
