"""The generated leagues, kept outside the checkout until the day or the schema changes."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import click
import platformdirs
from flask import Flask

from bench.shapes import DEFAULT, shaped_rules
from bench.storing import TIMEZONE, store_story
from bench.story import SIZES, Size, Story
from core import clock
from core.audit import Actor
from core.database import db
from core.profile import league_locale
from core.schema import MIGRATIONS
from core.settings import Settings
from league.app import create_app
from league.office.seasons.editing import change_rules
from league.scheduler.jobs import DUTIES
from league.scheduler.jobs.precomputing import office_figures, rank_movement
from league.scheduler.tick import run_jobs
from league.seasons.coverage import all_seasons
from venues.venue import tonight_in

DATA = Path(platformdirs.user_cache_dir("barleague-bench", False))
_SOURCES = [
    Path(__file__).with_name(f"{name}.py") for name in ("names", "shapes", "story", "storing")
]


@dataclass(frozen=True)
class League:
    size: Size
    today: date
    home: Path  # a data folder, as BARLEAGUE_HOME names one
    database_url: str | None = None

    def opened(self) -> AbstractContextManager[Flask]:
        return opened(self.home, self.database_url)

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


def generated(size: Size, data: Path = DATA, shape: str = DEFAULT) -> League:
    """Made now, unless today's is there. Its open season has the shape. Work on a copy."""
    name = size.name if shape == DEFAULT else f"{size.name}-{shape}"
    league = League(size, tonight_in(TIMEZONE, clock.now()), data / name)
    note, wanted = league.home / "made.txt", f"{league.today} {_recipe()}"
    if note.exists() and note.read_text() == wanted:
        return league
    click.echo(f"Generating the {name} league in {league.home}…", err=True)
    shutil.rmtree(league.home, ignore_errors=True)
    if shape == DEFAULT:
        story = Story(size, league.today)
        with league.opened():
            store_story(story)
        story.write_results(size.seasons, league.season_file)
    else:
        generated(size, data).copy_to(league.home)
        note.unlink()
        with league.opened():
            by = Actor(clock.now(), via="command line")
            change_rules(by, all_seasons()[0], shaped_rules(shape), discard=True)
    with league.opened():
        work_ahead()
    note.write_text(wanted)
    return league


def work_ahead() -> None:
    """Do what the scheduler keeps up ahead of time. The servers that are measured have none."""
    by = Actor(clock.now(), via="scheduler")
    with league_locale():
        for duty in (each for each in DUTIES if each.list_jobs in (rank_movement, office_figures)):
            run_jobs(by, duty, list(duty.list_jobs(by.now)), due_by=by.now)


@contextmanager
def opened(home: Path, database_url: str | None = None) -> Iterator[Flask]:
    app = create_app(Settings(home, database_url))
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
