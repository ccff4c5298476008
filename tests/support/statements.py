"""What the site asks of the database."""

from contextlib import contextmanager

from sqlalchemy import event

from core.database import db


@contextmanager
def statements():
    made = []

    def note(_connection, _cursor, statement, *_):
        made.append(statement)

    event.listen(db.engine, "before_cursor_execute", note)
    try:
        yield made
    finally:
        event.remove(db.engine, "before_cursor_execute", note)
