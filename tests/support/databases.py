"""A real database, "live", which each test finds as it was when its league was saved."""

import os
import shutil
import uuid

from sqlalchemy import create_engine

from core.database import db
from core.settings import Settings
from tests.support import postgres_rows

SERVER = os.environ.get("BARLEAGUE_TEST_DATABASE_URL")


class SqliteDatabases:
    def __init__(self, folder):
        self.folder = folder

    def url(self, name):
        return f"sqlite:///{self.folder / name}"

    def make(self, name, copy_of=None):
        for leftover in ("", "-wal", "-shm"):
            (self.folder / f"{name}{leftover}").unlink(missing_ok=True)
            if copy_of and leftover != "-shm" and (self.folder / f"{copy_of}{leftover}").exists():
                shutil.copy(self.folder / f"{copy_of}{leftover}", self.folder / f"{name}{leftover}")
        return self.url(name)

    def save(self, name):
        db.engine.dispose()
        self.make(name, copy_of="live")

    def load(self, name):
        db.engine.dispose()
        self.make("live", copy_of=name)

    def close(self):
        pass


class PostgresDatabases:
    """Puts the rows back, because a new database and its first queries outlast most tests."""

    def __init__(self, folder):
        self.server = Settings(folder, SERVER).database
        self.engine = create_engine(self.server, isolation_level="AUTOCOMMIT")
        self.prefix = f"barleague_test_{uuid.uuid4().hex[:8]}_"
        self.made, self.saved, self.schema = set(), {}, None

    def url(self, name):
        return self.server.set(database=self.prefix + name).render_as_string(hide_password=False)

    def make(self, name, copy_of=None):
        self._drop(name)
        template = f" TEMPLATE {self.prefix}{copy_of}" if copy_of else ""
        self._run(f"CREATE DATABASE {self.prefix}{name}{template}")
        self.made.add(name)
        return self.url(name)

    def save(self, name):
        if self.schema is None:
            db.engine.dispose()
            self.make("spare", copy_of="live")
        with postgres_rows.connect(db.engine) as connection:
            self.schema = self.schema or postgres_rows.schema_mark(connection)
            self.saved[name] = postgres_rows.read(connection)

    def load(self, name):
        with postgres_rows.connect(db.engine) as connection:
            altered = postgres_rows.schema_mark(connection) != self.schema
        if altered:
            db.engine.dispose()
            self.make("live", copy_of="spare")
        with postgres_rows.connect(db.engine) as connection:
            postgres_rows.replace(connection, self.saved[name])

    def close(self):
        for name in self.made:
            self._drop(name)
        self.engine.dispose()

    def _drop(self, name):
        self._run(f"DROP DATABASE IF EXISTS {self.prefix}{name} WITH (FORCE)")

    def _run(self, statement):
        with self.engine.connect() as connection:
            connection.exec_driver_sql(statement)


Databases = PostgresDatabases if SERVER else SqliteDatabases
