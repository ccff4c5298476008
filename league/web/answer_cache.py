"""WSGI middleware that keeps every public answer: pages, feeds, pictures and downloads.

An answer holds until anything is written, or the minute turns. A view may promise more, with
`keep_while_untouched` or `keep_while_same`. Each request compares with the database, so no process
has to tell another about a change, and a hit never reaches Flask.

When visitors ask faster than answers can be made, one that is out of date is given for up to
`MOST_LAG`. That never hides a change that `league.publishing.site_version` lists, such as a name or
a photo, nor a result from the page of its own venue, game or player.
"""

import gzip
import hashlib
import io
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache, partial
from itertools import count
from wsgiref.types import StartResponse, WSGIEnvironment

from cachetools import LRUCache
from flask import Flask, Request, Response, current_app, g, request, session
from flask.sessions import SecureCookieSessionInterface, SessionMixin
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.http import parse_accept_header, parse_etags
from werkzeug.wsgi import ClosingIterator

from core import clock
from core.database import db
from core.profile import the_league
from league.web.changes import ChangeWatch, Reading, Subject
from league.web.lanes import Lane, Lanes
from league.web.server_time import SERVER_TIME, server_time
from venues.game import Game
from venues.players.models import Player
from venues.venue import Venue

MOST_BYTES = 24 * 2**20  # about three thousand pages
MOST_LAG = timedelta(minutes=5)
_RENEW_AFTER = timedelta(minutes=4)  # by one visitor, before all would have to wait for it
_LARGEST = 16 * 2**20  # before it is packed
_PIECE = 2**16
_OVERHEAD = 2000  # an answer's address and headers, in memory
_QUARTER_HOUR = 15 * 60  # every time zone's dates turn on one
_PROBE_SECONDS = 10  # between probes, while nothing is written
_PLAN = "barleague.answer"
_PUBLIC = {"public", "api", "theme"}
# Their addresses are secrets that can be withdrawn, or their answer is of this very moment.
_NEVER_KEPT = {f"public.{each}" for each in ("health", "invitations", "join", "joining", "mail")}
_PACKED_ALREADY = ("image/png", "image/jpeg", "image/webp", "application/pdf", "application/vnd")
_SUBJECTS = {Venue: "venue", Game: "game", Player: "player"}
_COOKIES = SecureCookieSessionInterface()  # only to read one
_BUSY = Response(
    "The site is very busy. This page will try again in a moment.",
    503,
    {"Retry-After": "3", "Refresh": "3"},
    mimetype="text/plain",
)

CacheKey = tuple[str, str, str, str]


@dataclass(slots=True)
class _Answer:
    """It starts as a plan for one, which the view may add to."""

    made_at: datetime
    until: datetime
    reading: Reading  # the latest at which it is known to hold
    mark: int  # no result about its subjects was saved up to here
    subjects: frozenset[Subject] = frozenset()
    only_its_subjects: bool = False
    probe: Callable[[datetime], bool] | None = None
    probed_in: int = 0  # which spell of `_PROBE_SECONDS`
    is_page: bool = False  # staff get another
    etag: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    has_time: bool = False
    is_packed: bool = False
    body: bytes = b""
    length: int = 0  # unpacked


class AnswerCache:
    def __init__(self, app: Flask, most_bytes: int = MOST_BYTES) -> None:
        self._app, self._flask, self.lanes = app, app.wsgi_app, Lanes()
        self._answers = LRUCache[CacheKey, _Answer](most_bytes, getsizeof=_size)
        self._lock = threading.Lock()
        self._is_personal = lru_cache(1024)(self._read_cookie)
        with app.app_context():
            self._changes = ChangeWatch(db.engine)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] != "GET":
            with self.lanes.staff.turn():
                return self._flask(environ, start_response)
        key, cookie = _cache_key(environ), environ.get("HTTP_COOKIE")
        personal = cookie is not None and self._is_personal(cookie, self._app.secret_key)
        lane = self.lanes.of(key[2], is_staff=personal)
        if answer := self._find(key, personal, lane):
            return _send(answer, environ, start_response)
        if lane is not self.lanes.staff and self.lanes.are_full:
            return _BUSY(environ, start_response)
        with lane.turn():
            if answer := self._find(key, personal, None):  # made while this one waited
                return _send(answer, environ, start_response)
            if lane is self.lanes.staff:
                return self._flask(environ, start_response)
            return self._make(key, environ, start_response)

    def clear(self) -> None:
        with self._lock:
            self._answers.clear()

    def _find(self, key: CacheKey, personal: bool, lane: Lane | None) -> _Answer | None:
        with self._lock:
            answer = self._answers.get(key)
        if answer is None or (personal and answer.is_page):
            return None
        now, reading = clock.now(), self._changes.reading()
        if reading is None or now < answer.made_at or reading.site != answer.reading.site:
            return None
        if now < answer.until and self._holds(answer, reading, now):
            return answer
        age = now - answer.made_at
        may_lag = not answer.probe and age < MOST_LAG
        if lane and may_lag and lane.is_overwhelmed(can_wait=age < _RENEW_AFTER):
            is_file = lane in (self.lanes.downloads, self.lanes.sheets)  # each takes seconds
            return answer if is_file or self._is_untouched(answer, reading) else None
        return None

    def _holds(self, answer: _Answer, reading: Reading, now: datetime) -> bool:
        if answer.probe:
            spell = int(now.timestamp()) // _PROBE_SECONDS
            if (reading, spell) != (answer.reading, answer.probed_in):
                if not _passes(answer.probe, now):
                    return False
                answer.reading, answer.probed_in = reading, spell
            return True
        return reading == answer.reading or (
            answer.only_its_subjects and self._is_untouched(answer, reading)
        )

    def _is_untouched(self, answer: _Answer, reading: Reading) -> bool:
        if self._changes.has_result_for(answer.subjects, answer.mark, reading):
            return False
        answer.mark = reading.mark
        return True

    def _make(
        self, key: CacheKey, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        # Read first, so that an answer is never older than its reading.
        now, reading = clock.now(), self._changes.reading()
        if reading is None or self._app.debug:
            return self._flask(environ, start_response)
        minute = now.replace(second=0, microsecond=0) + timedelta(minutes=1)
        answer = _Answer(now, minute, reading, reading.mark)
        # A 304 from the view would leave nothing to keep.
        asked = {name: value for name, value in environ.items() if name != "HTTP_IF_NONE_MATCH"}
        started: list[tuple[str, list[tuple[str, str]]]] = []
        body = self._flask(asked | {_PLAN: answer}, lambda *head: started.append(head[:2]))  # type: ignore[arg-type]
        if not answer.etag:
            start_response(*started[0])
            return body
        ClosingIterator(body).close()
        if _size(answer) <= self._answers.maxsize / 4 and sum(map(len, key)) < _OVERHEAD / 4:
            with self._lock:
                self._answers[key] = answer
        return _send(answer, environ, start_response)

    def _read_cookie(self, cookie: str, _key: object) -> bool:
        opened = _COOKIES.open_session(self._app, Request({"HTTP_COOKIE": cookie}))
        return opened is None or _affects_pages(opened)


def install(app: Flask) -> None:
    """Call this first, so that it sees a response last, and ProxyFix runs before it."""
    app.wsgi_app = app.extensions["answers"] = AnswerCache(app)  # type: ignore[method-assign]
    app.after_request(_fill_in)


def keep_while_untouched(venue: Venue | None) -> None:
    """Promise that this answer shows only this venue's results, dates and `SHOWN` records."""
    if venue and (answer := request.environ.get(_PLAN)):
        answer.subjects |= {("venue", venue.id)}
        answer.only_its_subjects, answer.until = True, _next_date_change(venue, answer.made_at)


def keep_while_same(still_holds: Callable[[datetime], bool]) -> None:
    """Keep this answer, for up to `MOST_LAG`, while a quick test passes. It has no session."""
    if answer := request.environ.get(_PLAN):
        answer.probe, answer.until = still_holds, answer.made_at + MOST_LAG


def do_not_keep() -> None:
    request.environ.pop(_PLAN, None)


def _fill_in(response: Response) -> Response:
    """Complete the plan from the response, if anyone else may be given it."""
    answer: _Answer | None = request.environ.get(_PLAN)
    if answer is None or not _is_shareable(response):
        return response
    records = (request.view_args or {}).values()
    answer.subjects |= {(_SUBJECTS[type(e)], e.id) for e in records if type(e) in _SUBJECTS}
    answer.is_page = response.mimetype == "text/html"
    answer.is_packed = not (response.mimetype or "").startswith(_PACKED_ALREADY)
    _take_body(answer, response)
    # Of the body, so that every process gives the same. Weak, as it may be sent packed or not.
    answer.etag = response.get_etag()[0] or hashlib.sha256(answer.body).hexdigest()[:32]
    response.set_etag(answer.etag, weak=answer.is_packed)
    response.vary.update(["Accept-Encoding"] * answer.is_packed + ["Cookie"] * answer.is_page)
    answer.has_time = SERVER_TIME in response.headers
    own = ("Accept-Ranges", "Content-Length", "Date", SERVER_TIME)
    answer.headers = tuple(each for each in response.headers if each[0] not in own)
    return response


def _take_body(answer: _Answer, response: Response) -> None:
    """Pack it piece by piece, so that a large download is never in memory whole."""
    kept = io.BytesIO()
    out = gzip.GzipFile(None, "wb", 6, kept, mtime=0) if answer.is_packed else kept
    answer.length = sum(map(out.write, response.iter_encoded()))
    if out is not kept:
        out.close()
    answer.body = kept.getvalue()


def _is_shareable(response: Response) -> bool:
    has_form = current_app.config["WTF_CSRF_FIELD_NAME"] in g  # with this visitor's token
    return (
        response.status_code == 200
        and not _PUBLIC.isdisjoint(request.blueprints)
        and _NEVER_KEPT.isdisjoint(request.blueprints)
        and not (has_form or session.modified or response.cache_control.no_store)
        and not (response.mimetype == "text/html" and _affects_pages(session))
        and (response.content_length or 0) <= _LARGEST
    )


def _send(answer: _Answer, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    headers = list(answer.headers)
    if answer.has_time:
        headers.append(server_time())
    if (sent := environ.get("HTTP_IF_NONE_MATCH")) and parse_etags(sent).contains_weak(answer.etag):
        start("304 NOT MODIFIED", headers)
        return []
    unpack = answer.is_packed and not _takes_gzip(environ.get("HTTP_ACCEPT_ENCODING", ""))
    if answer.is_packed and not unpack:
        headers.append(("Content-Encoding", "gzip"))
    headers.append(("Content-Length", str(answer.length if unpack else len(answer.body))))
    start("200 OK", headers)
    if not unpack and len(answer.body) <= 4 * _PIECE:
        return [answer.body]
    # In pieces, or a large file would be copied whole for each visitor.
    kept = io.BytesIO(answer.body)
    return iter(partial((gzip.GzipFile(fileobj=kept) if unpack else kept).read, _PIECE), b"")


def _passes(probe: Callable[[datetime], bool], now: datetime) -> bool:
    try:
        return probe(now)
    except SQLAlchemyError:
        return False  # the view meets the same fault, where it can be answered


def _next_date_change(venue: Venue, now: datetime) -> datetime:
    """When the date next changes for the league, for the venue's night, or in UTC."""

    def dates(at: datetime) -> tuple[date, ...]:
        return at.date(), the_league().today(at), venue.tonight(at)

    start, today = int(now.timestamp()) // _QUARTER_HOUR * _QUARTER_HOUR, dates(now)
    quarters = (datetime.fromtimestamp(each, UTC) for each in count(start, _QUARTER_HOUR))
    return next(at for at in quarters if dates(at) != today)


@lru_cache(maxsize=16)  # browsers have only a few ways to say it
def _takes_gzip(accepted: str) -> bool:
    return parse_accept_header(accepted)["gzip"] > 0


def _affects_pages(opened: SessionMixin) -> bool:
    """Whether the session holds a staff login or a flashed message. A player's login is unseen."""
    return "_user_id" in opened or "_flashes" in opened


def _size(answer: _Answer) -> int:
    return len(answer.body) + _OVERHEAD


def _cache_key(environ: WSGIEnvironment) -> CacheKey:
    get = environ.get
    return (
        get("wsgi.url_scheme", ""),
        get("SCRIPT_NAME", ""),
        get("PATH_INFO", ""),
        get("QUERY_STRING", ""),
    )
