"""Asks the database whether anything has changed, for less than Flask spends on a request."""

import threading
from functools import lru_cache
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from sqlalchemy import Engine, PoolProxiedConnection, event
from sqlalchemy.exc import SQLAlchemyError

from core.database import db

Subject = tuple[str, int]  # "venue", "game" or "player", and an id

_GOOD_FOR = 0.002  # seconds: less than a browser takes to follow another process's answer
_MOST_PLACINGS = 5000
# Each differs after any commit, and costs a writer nothing.
_WRITES = {
    "sqlite": "SELECT data_version FROM pragma_data_version",
    "postgresql": "SELECT CAST(txid_current_snapshot() AS text)",
}
_READING = "SELECT ({}), site_version, (SELECT max(id) FROM revisions) FROM league"
# Every revision of the game, because someone who was taken out of its result is affected too.
_SAVED_SINCE = """
SELECT DISTINCT g.venue_id, g.id, p.player_id FROM games AS g
JOIN revisions AS r ON r.game_id = g.id
LEFT JOIN placings AS p ON p.revision_id = r.id
WHERE g.id IN (SELECT game_id FROM revisions WHERE id > {:d} AND id <= {:d}) LIMIT {:d}
"""


class Reading(NamedTuple):
    writes: object  # differs after every write
    site: int  # differs after a change that `league.publishing.site_version` lists
    mark: int  # the latest revision's id


class ChangeWatch:
    """Keeps a connection of its own, outside the pool and the session."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._lock = engine, threading.Lock()
        self._connection: PoolProxiedConnection | None = None
        self._serial = 0  # SQLite counts writes afresh on each connection
        self._last: tuple[float, int, Reading | None] = (0, 0, None)
        self._subjects = lru_cache(16)(self._read_subjects)
        event.listen(engine, "engine_disposed", lambda _: self._close())

    def reading(self) -> Reading | None:
        """None if the database does not answer. The view then meets that fault, and says so."""
        until, commit, reading = self._last
        if monotonic() < until and commit == _last_commit:
            return reading
        with self._lock:
            until, commit, reading = self._last
            if (began := monotonic()) >= until or commit != _last_commit:
                commit, rows = _last_commit, self._ask(_READING.format(_WRITES[self._engine.name]))
                found = (
                    Reading((self._serial, w), site, mark or 0) for w, site, mark in rows or ()
                )
                # After a failure, those who waited behind it do not each wait again.
                reading = next(found, None)
                self._last = (began if rows else monotonic()) + _GOOD_FOR, commit, reading
            return reading

    def has_result_for(self, subjects: frozenset[Subject], since: int, now: Reading) -> bool:
        """Whether a result about any of these was saved since a mark. True if in doubt."""
        if since == now.mark or not subjects:
            return False
        touched = self._subjects(since, now.mark, now.site)
        return touched is None or not touched.isdisjoint(subjects)

    def _read_subjects(self, since: int, up_to: int, _site: int) -> frozenset[Subject] | None:
        with self._lock:
            rows = self._ask(_SAVED_SINCE.format(since, up_to, _MOST_PLACINGS))
        if rows is None or len(rows) == _MOST_PLACINGS or up_to < since:
            return None
        kinds = ("venue", "game", "player")
        return frozenset(each for row in rows for each in zip(kinds, row, strict=True))

    def _ask(self, query: str) -> list[Any] | None:
        try:
            cursor = (self._connection or self._connect()).cursor()
            cursor.execute(query)
            return list(cursor.fetchall())
        except (SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error):
            self._close()
            return None

    def _connect(self) -> PoolProxiedConnection:
        connection = self._engine.raw_connection()
        driver: Any = connection.dbapi_connection
        connection.detach()
        self._connection, self._serial = connection, self._serial + 1
        self._engine.dialect.set_isolation_level(driver, "AUTOCOMMIT")
        return connection

    def _close(self) -> None:
        if self._connection:
            self._connection.invalidate()
        self._connection, self._last = None, (0, 0, None)
        self._subjects.cache_clear()


_commits, _last_commit = count(1), 0


@event.listens_for(db.session, "after_commit")
def _note_a_commit(_session: object) -> None:
    """This process's own changes show at once."""
    global _last_commit
    _last_commit = next(_commits)
