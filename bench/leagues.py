"""The generated leagues, kept outside the checkout until the day or the schema changes."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click
import platformdirs
from flask import Flask

from bench.storing import TIMEZONE, store_story
from bench.story import SEASONS, SIZES, Size, Story
from core import clock
from core.database import db
from core.schema import MIGRATIONS
from core.settings import Settings
from league.app import create_app

DATA = Path(platformdirs.user_cache_dir("barleague-bench", False))
_SOURCES = [Path(__file__).with_name(f"{name}.py") for name in ("names", "story", "storing")]


@dataclass(frozen=True)
class League:
    size: Size
    today: date
    home: Path  # a data folder, as BARLEAGUE_HOME names one

    @property
    def database(self) -> Path:
        return Path(Settings(self.home).database.database or "")

    @property
    def season_file(self) -> Path:
        """The open season, as a results file."""
        return self.home / "season.csv"

    def copy_to(self, home: Path) -> "League":
        shutil.copytree(self.home, home)
        return League(self.size, self.today, home)


def generated(size: Size, data: Path = DATA) -> League:
    """Made now, unless today's is there. Work on a copy."""
    league = League(size, clock.local_date(clock.now(), TIMEZONE), data / size.name)
    note, wanted = league.home / "made.txt", f"{league.today} {_recipe()}"
    if not note.exists() or note.read_text() != wanted:
        click.echo(f"Generating the {size.name} league in {league.home}…", err=True)
        shutil.rmtree(league.home, ignore_errors=True)
        story = Story(size, league.today)
        with opened(league.home):
            store_story(story)
        story.write_results(SEASONS, league.season_file)
        note.write_text(wanted)
    return league


@contextmanager
def opened(home: Path) -> Iterator[Flask]:
    app = create_app(Settings(home))
    with app.app_context():
        try:
            yield app
        finally:
            db.session.remove()
            db.engine.dispose()


def _recipe() -> str:
    files = [*_SOURCES, *sorted((MIGRATIONS / "versions").glob("*.py"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@click.command()
@click.argument("sizes", nargs=-1, type=click.Choice(list(SIZES)))
@click.option("--data", type=click.Path(path_type=Path), default=DATA, show_default=True)
def generate(sizes: tuple[str, ...], data: Path) -> None:
    """Generate the leagues, and print their data folders."""
    for name in sizes or SIZES:
        click.echo(generated(SIZES[name], data.resolve()).home)


if __name__ == "__main__":
    generate()
