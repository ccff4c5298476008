import re
from pathlib import Path

import pytest

from core import settings
from core.refusal import Refusal
from core.settings import Settings

ROOT = Path(__file__).parents[2]


def test_the_database_is_sqlite_in_the_data_folder_unless_set(tmp_path):
    default = Settings.from_environment({"BARLEAGUE_HOME": str(tmp_path)})
    assert default.database.database == str(tmp_path / "barleague.sqlite3")


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg2"])
def test_any_spelling_of_postgresql_gets_the_installed_driver(scheme):
    chosen = Settings.from_environment({"BARLEAGUE_DATABASE_URL": f"{scheme}://db/league"})
    assert chosen.database.drivername == "postgresql+psycopg"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BARLEAGUE_DATABASE_URL", "mysql://db/league"),
        ("BARLEAGUE_DATABASE_URL", "nonsense"),
        ("BARLEAGUE_DATABASE_URL", "sqlite://"),
        ("BARLEAGUE_BASE_URL", "poker.example.org"),
        ("BARLEAGUE_BASE_URL", "https://example.org/poker"),
        ("BARLEAGUE_BASE_URL", "https://example.org:port"),
        ("BARLEAGUE_PROXIES", "yes"),
    ],
)
def test_a_bad_setting_is_refused_by_name(name, value):
    with pytest.raises(Refusal, match=name):
        _ = Settings.from_environment({name: value}).database


def test_every_setting_is_in_the_manual():
    read = set(re.findall(r"BARLEAGUE_[A-Z_]+", Path(settings.__file__).read_text()))
    manual = (ROOT / "docs/running.md").read_text()
    assert read == set(re.findall(r"^\| `(BARLEAGUE_[A-Z_]+)`", manual, re.MULTILINE))
