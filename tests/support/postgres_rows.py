"""Reads all of a PostgreSQL database's rows and counters, and puts them back."""

from contextlib import contextmanager
from typing import NamedTuple

_TABLES_IN_USE = """SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND pg_relation_size(oid) > 0"""
_COUNTERS = """SELECT quote_ident(sequencename), coalesce(last_value, 1), last_value IS NOT NULL
    FROM pg_sequences WHERE schemaname = 'public'"""
_SET_COUNTERS = """SELECT setval(name::regclass, last, used)
    FROM unnest(%s::text[], %s::bigint[], %s::boolean[]) AS counter (name, last, used)"""
# Any change to the schema adds, removes or rewrites a row of these.
_SCHEMA_MARK = """SELECT count(*), sum(xmin::text::bigint) FROM (
    SELECT xmin FROM pg_class UNION ALL SELECT xmin FROM pg_attribute
    UNION ALL SELECT xmin FROM pg_constraint UNION ALL SELECT xmin FROM pg_trigger) AS catalog"""
_END_STRAGGLERS = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid()
    AND state <> 'idle'"""


class Contents(NamedTuple):
    rows: dict[str, str]  # each table that has any, as the text of an array
    counters: list[list]


@contextmanager
def connect(engine):
    """The driver's own connection, outside any transaction, and so outside the site's rules."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        yield connection.connection.driver_connection


def schema_mark(connection):
    return connection.execute(_SCHEMA_MARK).fetchone()


def read(connection):
    rows = {
        table: connection.execute(f"SELECT array_agg(t.*)::text FROM {table} AS t").fetchone()[0]
        for table in _tables_in_use(connection)
    }
    counters = zip(*connection.execute(_COUNTERS), strict=True)
    return Contents({name: text for name, text in rows.items() if text}, list(map(list, counters)))


def replace(connection, contents):
    connection.execute(_END_STRAGGLERS)
    used = _tables_in_use(connection)
    _at_once(connection, [f"DELETE FROM {table}" for table in used])
    # Or the order in which rows lie would depend on the tests that came before.
    connection.execute(f"VACUUM {', '.join(used)}")
    inserts = [f"INSERT INTO {t} SELECT * FROM unnest(%s::{t}[])" for t in contents.rows]
    _at_once(connection, inserts, list(contents.rows.values()))
    connection.execute(_SET_COUNTERS, contents.counters)


def _tables_in_use(connection):
    return [name for (name,) in connection.execute(_TABLES_IN_USE)]


def _at_once(connection, statements, values=None):
    """Links are checked at the end of a statement, so within one the order does not matter."""
    parts = ", ".join(f"part_{n} AS ({each})" for n, each in enumerate(statements))
    connection.execute(f"WITH {parts} SELECT", values)
