import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from core.database import db
from tests.support.faults.servers import Parent, Server


@pytest.fixture(scope="session")
def parent(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("This test needs Linux.")
    parent = Parent(tmp_path_factory.mktemp("templates"))
    yield parent
    parent.close()


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """The same for every test, so that the parent can reuse the apps that it has made."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture
def servers(cast, parent, homes, environment, tmp_path):
    """`servers(name)` is a server on the cast's league, with its own data folder, not started."""
    made = []

    def server(name, **settings):
        (tmp_path / name).mkdir()
        settings = environment | {"BARLEAGUE_HOME": str(homes / name)} | settings
        made.append(Server(parent, tmp_path / name, settings))
        made[-1].home.mkdir(exist_ok=True)
        return made[-1]

    yield server
    for each in made:
        each.kill()
        sys.stdout.write(each.log.read_text()[-4000:])  # shown if the test fails
    for home in homes.iterdir():
        shutil.rmtree(home)


@pytest.fixture
def server(servers):
    return servers("first")


@pytest.fixture
def checked(barleague):
    """Runs `barleague check`."""

    def checked():
        db.session.rollback()
        assert barleague("check").output == "Every stored figure matches the results.\n"

    return checked


@pytest.fixture
def open_folder():
    """One that another user can reach, with a path short enough for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)
