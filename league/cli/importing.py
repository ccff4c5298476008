import sys
from collections.abc import Iterator

import click

from league.cli.context import open_league
from league.cli.files import results_file
from league.cli.output import warn
from league.cli.seasons import warn_of_failures
from league.imports.loading import import_results
from league.imports.plan import Plan, Step, plan_import
from league.imports.problems import some_of
from league.imports.results import Results
from league.seasons.closing import REOPENED_FOR
from scoring.numbers import counted

_WORTH_A_BAR = 200  # games


@click.command("import")
@results_file
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@click.option("--reopen", is_flag=True, help="Reopen any closed season that the file changes.")
def import_(results: Results, dry_run: bool, reopen: bool) -> None:
    """Load a results file into the league: all of it, or none."""
    with open_league() as by:
        if dry_run:
            plan = plan_import(results, by.now)
        else:
            plan = import_results(by, results, reopen=reopen, progress=_progress)
        warn(plan.warnings)
        for line in _summary(plan):
            click.echo(line)
        for season in plan.closed_seasons:
            if reopen:
                wait = f"It closes again in {REOPENED_FOR.days} days at the earliest."
                click.echo(f"{'Would reopen' if dry_run else 'Reopened'} {season.name}. {wait}")
            else:
                advice = "To count these results in it, import again with --reopen."
                warn([f"{season.name} is closed, so its standings stay as they were. {advice}"])
        if dry_run:
            click.echo("This was a dry run, so nothing was changed.")
        else:
            for season in plan.open_seasons:
                warn_of_failures(season)


def _summary(plan: Plan) -> Iterator[str]:
    venues, games = plan.new_venues, (plan.new, plan.changed, plan.same, plan.left_out)
    rows = sum(len(game.report.finishers) for game in plan.results.games)
    yield f"{plan.results.file_name}: {counted(rows, 'row')}"
    named = f" ({some_of(venues, 10)})" if venues else ""
    yield f"  Venues:  {len(venues):,} new{named}, {len(plan.venues):,} known"
    yield f"  Players: {len(plan.new_people):,} new, {len(plan.players):,} known"
    kinds = zip(games, ("new", "changed", "unchanged", "left out"), strict=True)
    yield "  Games:   " + ", ".join(f"{len(steps):,} {kind}" for steps, kind in kinds if steps)
    if plan.changed:
        yield f"  Changed: {some_of([step.source.label for step in plan.changed], 10)}"


def _progress(steps: list[Step]) -> Iterator[Step]:
    hidden = len(steps) < _WORTH_A_BAR or not sys.stderr.isatty()
    with click.progressbar(steps, label="Saving games", file=sys.stderr, hidden=hidden) as bar:
        yield from bar
