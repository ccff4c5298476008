"""What the commands that read a results file or a rules file share."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from pathlib import Path
from typing import Any

import click

from core.clock import EARLIEST_DAY, LATEST_DAY
from core.refusal import Refusal
from league.cli.output import warn
from league.imports.dates import ORDERS
from league.imports.figures import MARKS
from league.imports.options import Options
from league.imports.problems import Findings, quoted
from league.imports.reader import read_results
from league.imports.text import LARGEST_FILE, decode
from scoring.rules import Rules
from scoring.rules_file import PRESETS, RulesError, parse_rules, preset

_LARGEST_RULES = 2**20
# What a word processor or a web page makes of rules that are pasted through it.
_AS_TYPED = str.maketrans("\xa0“”‘’", " \"\"''")


class Day(click.ParamType[date]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            day = date.fromisoformat(str(value))
        except ValueError:
            self.fail(f"{quoted(value)} is not a date like 2026-01-06.", param, ctx)
        if not EARLIEST_DAY <= day <= LATEST_DAY:
            self.fail(f"Check the year in {quoted(value)}.", param, ctx)
        return day


def results_file(command: Callable[..., None]) -> Callable[..., None]:
    """Adds FILE and the options that explain it. The command is handed `results`."""

    @click.argument("file", type=click.Path(path_type=Path, readable=False))
    @click.option("--venue", metavar="NAME", help="The venue of rows that have none.")
    @click.option("--date", "night", type=Day(), help="The night of rows that have no date.")
    @click.option("--date-order", type=click.Choice(ORDERS), help="How to read 03/04/2026.")
    @click.option("--decimal-mark", type=click.Choice(list(MARKS)), help="How to read 1,234.")
    @click.option("--encoding", metavar="NAME", help="Such as cp1250, if names come out wrong.")
    @wraps(command)
    def run(file: Path, **given: Any) -> None:
        options = Options(
            **{name: given.pop(name) for name in Options.model_fields if name in given}
        )
        results = read_results(_read(file, LARGEST_FILE), file.name, options)
        warn(results.warnings)
        command(results=results, **given)

    return run


def league_files(command: Callable[..., None]) -> Callable[..., None]:
    """As `results_file`, for importing. The command is handed `contents`, of any kind."""

    @results_file
    @wraps(command)
    def run(results: Any, **given: Any) -> None:
        command(contents=results, **given)

    return run


def _rules(_context: click.Context, _option: click.Parameter, name: str) -> Rules:
    if name in PRESETS:
        return preset(name)
    path = Path(name)
    data = _read(path, _LARGEST_RULES, f" The presets are {' and '.join(PRESETS)}.")
    if len(data) > _LARGEST_RULES:
        raise Refusal(f"{path.name} is too large to be a rules file.")
    try:
        rules = parse_rules(decode(data, Findings(path.name)).translate(_AS_TYPED))
    except RulesError as error:
        raise Refusal(f"{path.name}: {error}") from error
    if rules == Rules():
        warn([f"{path.name} sets no rules, so no place scores any points."])
    return rules


rules_option = click.option(
    "--rules",
    metavar="R",
    default=PRESETS[0],
    show_default=True,
    callback=_rules,
    help=f"A preset ({', '.join(PRESETS)}) or a TOML file.",
)


def _read(path: Path, largest: int, advice: str = "") -> bytes:
    """One byte more than the limit at most, which is enough to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(largest + 1)
    except OSError as error:
        shown = click.format_filename(path)
        raise Refusal(f"{shown} cannot be read: {error.strerror}.{advice}") from error
