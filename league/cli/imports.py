"""The `import` command, with its --list and --undo."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from core.database import db
from core.formats import format_date, pluralize
from core.profile import the_league
from core.refusal import Refusal
from league.cli.common import open_league
from league.cli.file_options import league_files
from league.cli.output import warn
from league.cli.seasons import warn_of_failures
from league.office.imports.history import all_runs
from league.office.imports.models import FINISHED, ImportRun, ImportState
from league.office.imports.plan import ImportPlan, MatchQuestion, describe_counts
from league.office.imports.readers.contents import Contents, Results
from league.office.imports.readers.people import kept_apart
from league.office.imports.readers.problems import join_first, limit_warnings
from league.office.imports.results_plan import ResultsPlan
from league.office.imports.run_import import import_contents, plan_import
from league.office.imports.undo import UndoPlan, plan_undo, undo_import
from league.office.seasons.closing import REOPENED_FOR
from league.seasons.models import Season
from league.services.tasks.priority import run_at_low_priority

_WORTH_A_BAR = 200  # games

_dry_run = click.option(
    "--dry-run", is_flag=True, help="Say what would change, and change nothing."
)
_reopen = click.option("--reopen", is_flag=True, help="Reopen any closed season that this changes.")


class _Import(click.Command):
    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        """Parse `--list` and `--undo` as commands of their own, because they take no file."""
        flags = {word.partition("=")[0] for word in args}
        if other := undo if "--undo" in flags else list_ if "--list" in flags else None:
            return other.make_context(info_name, args, parent, **extra)
        return super().make_context(info_name, args, parent, **extra)


@click.command("import", cls=_Import)
@league_files
@_dry_run
@_reopen
def import_(contents: Contents, dry_run: bool, reopen: bool) -> None:
    """Load results, a roster, venues or staff into the league: all of it, or none.

    `import --list` shows the imports so far, and `import --undo NUMBER` takes one back.
    """
    with open_league(make=not dry_run, or_scratch=dry_run) as by:
        if dry_run:
            plan, run = run_at_low_priority(plan_import, contents, {}, by.now), None
            plan.findings.check()
        else:
            long = isinstance(contents, Results) and len(contents.games) >= _WORTH_A_BAR
            hidden = not long or not sys.stderr.isatty()
            with click.progressbar(
                length=2, label="Importing", file=sys.stderr, hidden=hidden
            ) as bar:
                plan, run = import_contents(
                    by, contents, reopen=reopen, before_saving=lambda: bar.update(1)
                )
                bar.update(1)
        warn(list(_warnings(plan)))
        for line in _summary(plan):
            click.echo(line)
        if isinstance(plan, ResultsPlan):
            advice = "To count these results in it, import again with --reopen."
            _explain_closed_seasons(plan.closed_seasons, advice, reopen=reopen, dry_run=dry_run)
            for season in () if dry_run else plan.open_seasons:
                warn_of_failures(season)
        if dry_run:
            click.echo("This was a dry run, so nothing was changed.")
        elif run:
            if run.counts.get("staff_new"):
                click.echo(
                    "No e-mail was sent. Invite the new staff from the office's list of them."
                )
            click.echo(f"To take it back: barleague import --undo {run.id}")


@click.command()
@click.option("--list", is_flag=True, expose_value=False)
def list_() -> None:
    """Every import with its number, the latest first."""
    with open_league():
        runs = db.session.scalars(all_runs().where(ImportRun.state.in_(FINISHED))).all()
        for run in runs:
            did = (
                "undone"
                if run.state == ImportState.UNDONE
                else ", ".join(describe_counts(run.counts))
            )
            day = format_date(the_league().today(run.made_at))
            click.echo(f"{run.id:>4}  {day}  {run.name}: {did or 'nothing changed'}")
        if not runs:
            click.echo("Nothing has been imported yet.")


@click.command()
@click.option(
    "--undo", "number", type=click.IntRange(1, 2**31 - 1), metavar="NUMBER", required=True
)
@_dry_run
@_reopen
def undo(number: int, dry_run: bool, reopen: bool) -> None:
    """Take an import back. What has been corrected since is kept."""
    with open_league() as by:
        run = db.session.get(ImportRun, number)
        if run is None:
            raise Refusal(f"No import has the number {number}. See `barleague import --list`.")
        results, kept, closed = _describe_undo(plan_undo(run))
        if not dry_run:
            closed = undo_import(by, run, reopen=reopen)
        warn(limit_warnings(kept, "were changed since, and stay", 50))
        click.echo(f"{'Would undo' if dry_run else 'Undid'} the import of {run.name}.")
        click.echo(f"  Results: {results}")
        advice = "Reopen it, in the office, to take the change in."
        _explain_closed_seasons(closed, advice, reopen=reopen, dry_run=dry_run)


def _describe_undo(plan: UndoPlan) -> tuple[str, list[str], list[Season]]:
    """Word the plan, so that its records can go. Every commit would expire each one again."""
    games = plan.games
    kept = [f"{each.game.label} was changed since, and stays." for each in games.kept]
    kept += [f"{each.name} was edited or used since, and stays." for each in plan.records.edited]
    results = f"{len(games.emptied):,} removed, {len(games.restored):,} put back"
    return results, kept, plan.closed_seasons


def _explain_closed_seasons(
    seasons: list[Season], advice: str, *, reopen: bool, dry_run: bool
) -> None:
    for season in seasons:
        if reopen:
            wait = f"It closes again in {REOPENED_FOR.days} days at the earliest."
            click.echo(f"{'Would reopen' if dry_run else 'Reopened'} {season.name}. {wait}")
        else:
            where = "" if season.closed else " at some of these venues"
            warn([f"{season.name} is closed{where}, so those standings stay. {advice}"])


def _warnings(plan: ImportPlan) -> Iterator[str]:
    yield from plan.findings.warnings
    yield from _similar_names("venues", plan.venue_questions)
    yield from _similar_names("players", plan.player_questions)
    if not isinstance(plan, ResultsPlan):
        return
    yield from plan.totals.differences()
    if outside := plan.outside:
        yield (
            f"No season covers {pluralize(len(outside), 'game')}, from {outside[0].night} to "
            f"{outside[-1].night}: {join_first([each.source.label for each in outside], 3)}. "
            "They score once one does: see `barleague season add`."
        )


def _similar_names(kind: str, questions: list[MatchQuestion]) -> Iterator[str]:
    return kept_apart(kind, ((each.name, other) for each in questions for other in each.like))


def _summary(plan: ImportPlan) -> Iterator[str]:
    if not isinstance(plan, ResultsPlan):
        changes = ", ".join(describe_counts(plan.counts)) or "nothing new"
        yield f"{plan.findings.file_name}: {changes}"
        return
    venues, games = plan.venues.new, (plan.new, plan.changed, plan.same, plan.left_out)
    rows = sum(len(game.packed.players) for game in plan.results.games)
    yield f"{plan.results.file_name}: {pluralize(rows, 'row')}"
    named = f" ({join_first(venues, 10)})" if venues else ""
    yield f"  Venues:  {len(venues):,} new{named}, {len(plan.venues.known):,} known"
    yield f"  Players: {len(plan.new_people):,} new, {plan.people.known:,} known"
    kinds = zip(games, ("new", "changed", "unchanged", "left out"), strict=True)
    yield "  Games:   " + ", ".join(f"{len(steps):,} {kind}" for steps, kind in kinds if steps)
    if plan.changed:
        yield f"  Changed: {join_first([each.source.label for each in plan.changed], 10)}"
