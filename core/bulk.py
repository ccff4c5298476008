"""Writing thousands of rows, several times quicker than through the models."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import psycopg
from sqlalchemy import Boolean, Column, Dialect, func, select
from sqlalchemy.exc import DBAPIError

from core.counters import last_id_given, skip_ids_to
from core.database import Model, db, operation


@operation
def reserve_ids(model: type[Model], count: int) -> range:
    """Nobody else will be given these. The table must be one that never reuses ids."""
    connection, name = db.session.connection(), model.__tablename__
    highest = connection.scalar(select(func.max(model.id))) or 0
    last = max(highest, last_id_given(connection, name))
    skip_ids_to(connection, name, last + count)
    return range(last + 1, last + 1 + count)


@operation
def insert_rows(
    model: type[Model], names: Sequence[str], rows: Sequence[Sequence[Any]], **same: Any
) -> None:
    """`same` are values that every row has. Any other column gets its plain default."""
    if not rows:
        return
    db.session.flush()
    connection, table = db.session.connection(), Model.metadata.tables[model.__tablename__]
    dialect = connection.dialect
    defaults = {each.name: each.default for each in table.c if each.name not in names}
    same = {name: d.arg for name, d in defaults.items() if d is not None and d.is_scalar} | same  # type: ignore[attr-defined]
    given = zip(names, zip(*rows, strict=True), strict=True)
    columns = [_stored(table.c[name], values, dialect) for name, values in given]
    columns += [repeat(*_stored(table.c[name], [same[name]], dialect)) for name in same]
    quote = dialect.identifier_preparer.quote
    target = f"{quote(table.name)} ({', '.join(map(quote, [*names, *same]))})"
    stored = list(zip(*columns, strict=False))
    if isinstance(driver := connection.connection.driver_connection, psycopg.Connection):
        _copy(driver, target, stored)
    else:
        marks = ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({marks})", stored)  # noqa: S608


def _stored(column: Column[Any], values: Sequence[Any], dialect: Dialect) -> Iterable[Any]:
    convert = column.type.dialect_impl(dialect).bind_processor(dialect)
    if convert is None or isinstance(column.type, Boolean):
        return values
    return [None if value is None else convert(value) for value in values]


def _copy(driver: psycopg.Connection[Any], target: str, rows: Iterable[Sequence[Any]]) -> None:
    try:
        with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    except psycopg.Error as error:
        raise DBAPIError.instance(f"COPY {target}", None, error, psycopg.Error) from error
