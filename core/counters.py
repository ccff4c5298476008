"""The counters that give out ids, which must not go back when a table is made anew."""

from typing import Any

from sqlalchemy import Connection, column, func, select, table, text

_SQLITE_MARKS = table("sqlite_sequence", column("name"), column("seq"))
_POSTGRESQL_MARKS = text(
    "SELECT pg_sequence_last_value(CAST(pg_get_serial_sequence(quote_ident(:name), 'id') "
    "AS regclass))"
)


def last_id_given(connection: Connection, name: str) -> int:
    """By the table's counter. SQLite keeps one only where ids must never be reused."""
    query: Any = _POSTGRESQL_MARKS.bindparams(name=name)
    if connection.dialect.name == "sqlite":
        query = select(_SQLITE_MARKS.c.seq).where(_SQLITE_MARKS.c.name == name)
    return connection.scalar(query) or 0


def skip_ids_to(connection: Connection, name: str, last_id: int) -> None:
    """Never back. That also makes it harmless that PostgreSQL cannot undo it."""
    if last_id <= last_id_given(connection, name):
        return
    if connection.dialect.name == "sqlite":
        connection.execute(_SQLITE_MARKS.delete().where(_SQLITE_MARKS.c.name == name))
        connection.execute(_SQLITE_MARKS.insert().values(name=name, seq=last_id))
    else:
        sequence = func.pg_get_serial_sequence(func.quote_ident(name), "id")
        connection.execute(select(func.setval(sequence, last_id)))
