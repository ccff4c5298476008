"""Draft the next migration from the models: `python -m migrations.draft "What it does"`."""

import sys
from typing import Literal

from alembic import command
from sqlalchemy import TypeDecorator, create_engine

import league  # noqa: F401  (importing the app defines every model)
from core.schema import MIGRATIONS, alembic_config


def _plain_type(kind: str, item: object, _context: object) -> str | Literal[False]:
    """A migration must not import our column types, which may change after it is written."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


def draft(message: str) -> None:
    number = len(list((MIGRATIONS / "versions").glob("*.py"))) + 1
    with create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection)
        config.attributes["render_item"] = _plain_type
        command.upgrade(config, "head")
        command.revision(config, message, autogenerate=True, rev_id=f"{number:04}")


if __name__ == "__main__":
    draft(sys.argv[1])
