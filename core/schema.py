"""Makes and upgrades the schema. Alembic is the only way that it changes."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from core.database import WRITING
from core.refusal import Refusal

# The wheel carries the migrations inside this package; a checkout has them beside it.
_PACKAGED = Path(__file__).parent / "migrations"
MIGRATIONS = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "migrations"


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine) -> None:
    script = ScriptDirectory.from_config(alembic_config())
    with engine.connect() as connection:
        stored = MigrationContext.configure(connection).get_current_revision()
    if stored == script.get_current_head():
        return
    if stored and stored not in {revision.revision for revision in script.walk_revisions()}:
        raise Refusal("This database was made by a newer Barleague. Upgrade Barleague to open it.")
    with engine.connect().execution_options(**WRITING) as connection:
        try:
            _upgrade(connection)
        finally:
            connection.invalidate()  # its foreign keys may be off, so keep it out of the pool


def _upgrade(connection: Connection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    if sqlite:
        # Rebuilding a table with them on would cascade, and delete its children.
        connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
    with connection.begin():
        command.upgrade(alembic_config(connection), "head")
        if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Refusal("The upgrade would have broken links between records, and was undone.")
