"""Real leagues' results give the totals that those leagues published.

BARLEAGUE_TEST_LEAGUES names a folder with a folder for each league, holding results.csv,
rules.toml and expected.csv (venue, player, points). A total may differ only where the league's
rules.md has a line that names the player, with both the published figure and ours.
"""

import csv
import io
import os
import re
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from core.names import name_key
from league.imports.options import Options
from league.imports.reader import read_results
from scoring import parse_rules, preset
from scoring.rules_file import dump_rules
from venues.venue import all_venues

FOLDER = os.environ.get("BARLEAGUE_TEST_LEAGUES")
LEAGUES = sorted(file.parent for file in Path(FOLDER).glob("*/results.csv")) if FOLDER else []

pytestmark = pytest.mark.skipif(
    not FOLDER, reason="Set BARLEAGUE_TEST_LEAGUES to a folder of real leagues to check them."
)
each_league = pytest.mark.parametrize("league", LEAGUES or [None], ids=lambda p: p and p.name)


@pytest.fixture
def run(barleague):
    def run(*words):
        result = barleague(*words)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def totals(text):
    rows = csv.DictReader(io.StringIO(text))
    return {(name_key(r["venue"]), name_key(r["player"])): Decimal(r["points"]) for r in rows}


def explained(league, player, figures):
    notes = league / "rules.md"
    for line in notes.read_text("utf-8").splitlines() if notes.exists() else ():
        mentioned = {Decimal(figure) for figure in re.findall(r"\d+(?:\.\d+)?", line)}
        if re.search(rf"\b{re.escape(player)}(?!\w)", name_key(line)) and figures <= mentioned:
            return True
    return False


@each_league
def test_score_gives_the_published_totals(league, run):
    assert league, f"{FOLDER} holds no league."
    ours = totals(
        run("score", league / "results.csv", "--rules", league / "rules.toml", "--format=csv")
    )
    published = totals((league / "expected.csv").read_text("utf-8-sig"))
    assert ours.keys() == published.keys()
    assert {
        key: (published[key], points)
        for key, points in ours.items()
        if points != published[key] and not explained(league, key[1], {points, published[key]})
    } == {}


@each_league
def test_an_imported_league_shows_the_same_to_the_end(league, empty, run, visit, time, tmp_path):
    file, rules = league / "results.csv", parse_rules((league / "rules.toml").read_text("utf-8"))
    if not rules.playoffs.seats_anyone:
        rules = rules.model_copy(update={"playoffs": preset("bar-league").playoffs})
    (tmp_path / "rules.toml").write_text(dump_rules(rules), "utf-8")
    using = ("--rules", tmp_path / "rules.toml")
    games = read_results(file.read_bytes(), file.name, Options()).games
    first, last = games[0].date, games[-1].date
    time.now = datetime(last.year, last.month, last.day, 23, tzinfo=UTC)

    run("import", file)
    run("season", "add", "Real", "--start", first, "--end", last, *using)
    for form in ("--format=json", "--format=csv"):
        scored = run("score", file, *using, form)
        assert run("standings", "--season=Real", form) == scored
    site = {}
    for slug in [venue.slug for venue in all_venues()]:
        shown = visit().get(f"/seasons/real/venues/{slug}.csv").response.text
        site |= totals(shown)
    assert site == totals(scored)

    run("tick", "--now", last + timedelta(days=31))
    for form in ("--format=json", "--format=csv"):
        assert run("field", "--season=Real", form) == run("qualify", file, *using, form)
