"""Fixtures. `empty`, `cast` and `demo` each give a test its own copy of a league."""

import gc
from contextlib import contextmanager
from datetime import timedelta

import pytest
from click.testing import CliRunner
from flask import has_app_context
from sqlalchemy import event

from core import clock, database
from core.database import db
from core.settings import Settings
from league import create_app
from league.cli import common, main
from league.demo.bar_league import build_demo
from scoring import preset
from tests.support.cast import NOW, ZONE, Cast, build_cast
from tests.support.databases import Databases
from tests.support.tasks import stop_tasks
from tests.support.visitor import Visitor

pytest_plugins = ["tests.support.browser", "tests.support.tasks", "tests.support.smtp"]
gc.set_threshold(50_000, 20, 20)  # at the usual 700, collecting takes a tenth of the run
database.STATEMENTS_KEPT = 2000  # the suite runs every one, over and over


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    """A test that uses no database can show nothing more on a second kind."""
    for item in items:
        if "databases" not in item.fixturenames and not item.get_closest_marker("faults"):
            item.add_marker("one_database")


class Clock:
    def __init__(self):
        self.now = NOW

    def advance(self, **amount):
        self.now += timedelta(**amount)


class Leagues:
    """Builds each starting league once, and copies it under the app for each test."""

    def __init__(self, app, databases):
        self.app, self.databases, self.built = app, databases, {}
        with app.app_context():
            databases.save("empty")

    @contextmanager
    def use(self, name, build=None):
        if build and name not in self.built:
            with self.use("empty"):
                built = build()
                db.session.remove()
                self.databases.save(name)
            self.built[name] = built
        with self.app.app_context():
            self.databases.load(name)
            self.app.extensions["answers"].clear()
            try:
                yield self.built.get(name)
            finally:
                db.session.remove()
                stop_tasks()


@pytest.fixture(scope="session")
def databases(tmp_path_factory):
    databases = Databases(tmp_path_factory.mktemp("databases"))
    yield databases
    databases.close()


@pytest.fixture(scope="session")
def app(databases, tmp_path_factory):
    app = create_app(Settings(tmp_path_factory.mktemp("home"), databases.make("live")))
    app.testing = True
    with app.app_context():
        if db.engine.name == "sqlite":  # no test cuts the power, so none need wait for the disk
            event.listen(db.engine, "connect", lambda c, _: c.execute("PRAGMA synchronous = OFF"))
    gc.collect()
    gc.freeze()  # or each full collection walks every module and test
    return app


@pytest.fixture(scope="session")
def leagues(app, databases):
    return Leagues(app, databases)


@pytest.fixture(autouse=True)
def no_real_mail(monkeypatch):
    """A developer's own server must never get the tests' mail."""
    monkeypatch.delenv("BARLEAGUE_SMTP_URL", raising=False)


@pytest.fixture
def time(monkeypatch):
    """The site's clock, stopped at the cast's Tuesday night. Set `.now`, or `.advance(days=1)`."""
    stopped = Clock()
    monkeypatch.setattr(clock, "now", lambda: stopped.now)
    return stopped


@pytest.fixture
def empty(leagues, time):
    with leagues.use("empty"):
        yield


@pytest.fixture
def cast(leagues, time):
    with leagues.use("cast", build_cast):
        yield Cast()


@pytest.fixture
def demo(leagues, time):
    """The demo league. Gives each role's password."""
    with leagues.use("demo", lambda: build_demo(NOW, ZONE, preset("bar-league"))) as logins:
        yield {login.role: login.password for login in logins}


@pytest.fixture
def visit(app):
    """`visit()` is a visitor, and `visit("host")` one who has logged in."""

    def visit(key=None, **options):
        visitor = Visitor(app)
        if key:
            assert visitor.log_in(key, follow_redirects=False, **options).status == 303
        return visitor

    return visit


@pytest.fixture
def environment(app):
    """Points a command, in this process or another, at the test's league."""
    settings = app.config["SETTINGS"]
    return {"BARLEAGUE_HOME": str(settings.home), "BARLEAGUE_DATABASE_URL": settings.database_url}


@pytest.fixture
def barleague(app, environment, monkeypatch):
    """Runs the command line, on the test's league if it has one."""

    def app_for_command():  # making one takes longer than most commands do
        same = Settings.from_environment() == app.config["SETTINGS"]
        return app if same else create_app()

    monkeypatch.setattr(common, "create_app", app_for_command)

    def run(*arguments):
        words = [str(word) for word in arguments]
        result = CliRunner().invoke(main, words, env=environment, catch_exceptions=False)
        if has_app_context():
            db.session.rollback()
        return result

    return run
