"""Kills a server, with all its processes, at an exact step of a transaction.

It listens to SQLAlchemy, so the site's own code has no part in it.
"""

import json
import os
import re
import signal
import threading
from itertools import count
from pathlib import Path

from sqlalchemy import Engine, event
from sqlalchemy.orm import Session

ORDERS = "TRIPWIRE"
_WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?\w+')


class Tripwire:
    """Dies at the `step`th of these `steps`, counted from the first write that starts `since`.

    They are "write" (just after one), "commit" (just before one) and "committed". The file
    `note` is told which it was, what was written, and if the driver had a transaction open.
    """

    def __init__(self, note, step, steps, since=""):
        self.note, self.step, self.steps, self.since = Path(note), step, steps, since
        self.counter, self.begun, self.own = count(1), False, threading.local()

    def arm(self):
        event.listen(Engine, "begin", self._begin)
        event.listen(Engine, "after_cursor_execute", self._executed)
        event.listen(Engine, "commit", lambda connection: self._reach("commit", connection))
        event.listen(Session, "after_commit", lambda _session: self._reach("committed"))

    def _begin(self, _connection):
        self.own.wrote = []

    def _executed(self, connection, _cursor, statement, *_):
        if found := _WRITE.match(statement.lstrip()):
            self.own.wrote.append(found[0])
            self.begun |= found[0].startswith(self.since)
            self._reach("write", connection)

    def _reach(self, kind, connection=None):
        wrote = self.own.wrote
        if kind in self.steps and self.begun and wrote and next(self.counter) == self.step:
            inside = bool(connection) and _is_in_a_transaction(connection)
            self.note.write_text(json.dumps({"at": kind, "inside": inside, "wrote": wrote}))
            os.killpg(0, signal.SIGKILL)


def _is_in_a_transaction(connection):
    driver = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        return driver.in_transaction
    return driver.info.transaction_status.name == "INTRANS"
