"""The tables that a database has. The models are no guide: its schema may be older than they."""

from graphlib import TopologicalSorter

from sqlalchemy import Connection, TableClause, column, inspect, table

from core.archive.format import Kind, kind_of


def found_tables(connection: Connection) -> dict[str, TableClause]:
    found = sorted(inspect(connection).get_multi_columns().items(), key=lambda pair: pair[0][1])
    return {
        name: table(name, *(column(each["name"], each["type"]) for each in columns))
        for (_, name), columns in found
        if name != "alembic_version"
    }


def kinds_of(found: TableClause) -> dict[str, Kind]:
    return {each.name: kind_of(each.type) for each in found.c}


def parents_first(connection: Connection) -> list[str]:
    links = inspect(connection).get_multi_foreign_keys()
    parents = {
        name: {key["referred_table"] for key in keys} - {name} for (_, name), keys in links.items()
    }
    return list(TopologicalSorter(parents).static_order())
