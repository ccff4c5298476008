import pytest


@pytest.fixture
def write(tmp_path):
    """Saves a file for a command to read."""

    def write(text, name="results.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write
