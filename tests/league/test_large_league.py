"""A large league does its long work in steps, or ahead of time, and ends where a small one does."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
from sqlalchemy import func, select

from bench.leagues import work_ahead
from bench.shapes import SHAPES, shaped_rules
from bench.storing import OFFICE, host_of, store_story
from bench.story import SEASONS, Size, Story
from core import bulk, clock
from core.audit import Actor
from core.database import db
from league.games.results import save_result, void_result
from league.office.check import find_differences
from league.office.imports.models import ImportRun, ImportState
from league.office.players.anonymising import anonymise_player
from league.office.players.duplicates import likely_duplicates, record_as_distinct
from league.office.seasons import closing
from league.office.seasons.editing import add_season, change_rules
from league.office.seasons.groups import edit_group
from league.playoffs.queries import playoffs_of
from league.playoffs.rulings import strike_player
from league.publishing.exports import calendar_feed, stored_tables
from league.publishing.standings.listing import read_listing
from league.publishing.standings.outlook import read_outlook
from league.scheduler.tick import run_due
from league.seasons.coverage import all_seasons
from league.services.precomputed import Precomputed
from league.standings import rescoring
from league.standings import rows as reading
from league.standings.boards import find_board
from league.standings.models import Total
from league.standings.rows import LazyRows, read_standings
from scoring.outlook import Status
from scoring.rules_file import dump_rules, parse_rules
from tests.support.cast import TONIGHT
from tests.support.large import logged_in, treat_as_large
from venues.calendar.schedule import games_between
from venues.game import Game
from venues.players.models import Player
from venues.players.records import Newcomer, add_player
from venues.results.models import Revision
from venues.results.report import Finisher, ResultReport

SIZE = Size("four_bars", venues=4, season_weeks=3, town=2)


class Killed(BaseException):
    pass


@pytest.fixture
def league(leagues, time):
    @contextmanager
    def league():
        with leagues.use(SIZE.name, lambda: store_story(Story(SIZE, TONIGHT))):
            yield all_seasons()[0]

    return league


@pytest.fixture
def season(league):
    with league() as season:
        yield season


def office():
    return Actor(clock.now(), via="command line")


def die_at_pause(monkeypatch, number):
    """Each item gets a transaction of its own, and the process ends after so many."""
    pauses = iter(range(1, 10**6))

    def pause():
        if next(pauses) == number:
            raise Killed

    monkeypatch.setattr(bulk, "TURN_SECONDS", 0)
    monkeypatch.setattr(bulk, "pause_for_other_writers", pause)


def closed_state(season):
    seats = {p.name: [(s.player_id, s.chips) for s in p.seats] for p in playoffs_of(season)}
    ranks = select(Total.board_id, Total.player_id, Total.final_rank)
    return seats, set(db.session.execute(ranks)), season.closing_left


@pytest.mark.parametrize("dies_at", [0, 1, 2])
def test_a_close_in_steps_ends_as_one_at_once_does(league, monkeypatch, dies_at):
    with league() as season:
        closing.close_season(office(), season)
        at_once = closed_state(season)
    treat_as_large(monkeypatch)
    die_at_pause(monkeypatch, dies_at)
    with league() as season:
        if dies_at:
            with pytest.raises(Killed):
                closing.close_season(office(), season)
            assert season.closed
            assert closed_state(season) != at_once
            run_due(office())
        else:
            closing.close_season(office(), season)
        assert closed_state(season) == at_once
        assert all(at_once[0].values())


def test_a_ruling_made_while_a_season_closes_is_in_its_field(season, monkeypatch):
    treat_as_large(monkeypatch)
    last = playoffs_of(season)[-1]
    board = find_board(season, last.group.venues[0].slug)
    leader = db.session.get(Player, read_standings(season, board)[0].number)
    rulings = [lambda: strike_player(office(), last, leader, "Cheated")]
    monkeypatch.setattr(bulk, "TURN_SECONDS", 0)
    monkeypatch.setattr(bulk, "pause_for_other_writers", lambda: rulings and rulings.pop()())
    closing.close_season(office(), season)
    assert not rulings
    assert last.field
    assert leader.id not in {seat.player_id for seat in last.field}


def test_regrouping_is_rescored_afterwards_or_else_by_the_next_tick(season, monkeypatch):
    change_rules(office(), season, shaped_rules("monthly"), discard=True)
    treat_as_large(monkeypatch)
    one, other = season.groups
    edit_group(office(), one, one.name, [*one.venues, other.venues[0]])
    assert list(find_differences()) == []
    with monkeypatch.context() as dead:
        dead.setattr(rescoring, "afterwards", lambda _: None)
        edit_group(office(), other, other.name, [*other.venues, one.venues[0]])
    assert list(find_differences()) != []
    run_due(office())
    assert list(find_differences()) == []


def test_a_new_seasons_calendar_is_the_same_when_filled_afterwards(league, monkeypatch):
    def games():
        with league() as last:
            days = [last.ends_on + timedelta(each) for each in (1, 28)]
            add_season(office(), name="Next", starts_on=days[0], ends_on=days[1], rules=last.rules)
            return [(game.venue_id, game.date, game.time) for game in games_between(*days)]

    at_once = games()
    treat_as_large(monkeypatch)
    assert games() == at_once
    assert len(at_once) == 4 * 4 * 2


@pytest.mark.parametrize("dies_at", [0, 1])
def test_an_import_is_undone_in_steps(leagues, time, barleague, tmp_path, monkeypatch, dies_at):
    story, file = Story(replace(SIZE, venues=10, season_weeks=11), TONIGHT), tmp_path / "season.csv"
    story.write_results(SEASONS, file)
    with leagues.use("empty"):
        first, last = story.dates(SEASONS)
        add_season(office(), name="Past", starts_on=first, ends_on=last, rules=shaped_rules())
        assert barleague("import", file).exit_code == 0
        treat_as_large(monkeypatch)
        die_at_pause(monkeypatch, dies_at)
        if dies_at:
            with pytest.raises(Killed):
                barleague("import", "--undo", 1)
            assert 0 < db.session.scalar(select(func.count(Revision.id))) < 220
            time.advance(minutes=11)
            run_due(office())
        else:
            assert barleague("import", "--undo", 1).exit_code == 0
        assert db.session.get(ImportRun, 1).state == ImportState.UNDONE
        for model in (Revision, Game, Total, Player):
            assert db.session.scalar(select(func.count(model.id))) == 0, model


@pytest.mark.slow
def test_rules_are_previewed_and_applied_by_a_worker(season, app, monkeypatch):
    proposed = dump_rules(shaped_rules("average")).encode()
    visitor, path = logged_in(app, OFFICE), f"/office/seasons/{season.slug}/rules"

    def preview():
        page = visitor.get(f"{path}/upload")
        return page.submit("Preview these rules", file=(BytesIO(proposed), "rules.toml"))

    here = preview().text
    treat_as_large(monkeypatch, workers=True)
    monkeypatch.setattr(rescoring, "rebuild_totals", None)  # in this process
    page = preview()
    assert page.text == here
    assert "Gain a seat" in here
    page.submit("Apply")
    db.session.rollback()
    assert season.rules.season.total == "mean"
    assert list(find_differences()) == []


@pytest.mark.slow
@pytest.mark.one_database
def test_long_downloads_are_written_by_a_worker(season, app, monkeypatch):
    paths = ["/calendar.ics", f"/seasons/{season.slug}/boards/league.csv"]
    here = [app.test_client().get(path).text for path in paths]
    treat_as_large(monkeypatch, workers=True)
    monkeypatch.setattr(calendar_feed, "Calendar", None)  # in this process
    monkeypatch.setattr(stored_tables, "read_bands", None)
    assert [app.test_client().get(f"{path}?again").text for path in paths] == here
    assert min(each.count("\n") for each in here) > 50


@pytest.mark.parametrize("shape", SHAPES)
def test_saves_keep_every_total_right(season, shape):
    change_rules(office(), season, shaped_rules(shape), discard=True)
    played = games_between(season.starts_on, TONIGHT - timedelta(1))
    for game in played[:-3]:  # until the regulars have missed fewer games than are dropped
        void_result(office(), game, based_on=1, reason="A test")
    assert list(find_differences()) == []
    for turn, game in enumerate(played[:4]):
        order = (Finisher(1, 1), Finisher(2 + turn, 2))
        save_result(office(), game, ResultReport(2, order), based_on=2, reason="A test")
        assert list(find_differences()) == []


def test_one_row_among_many_on_equal_points_has_its_rank(season, monkeypatch):
    monkeypatch.setattr(reading, "MOST_LEVEL", 2)
    board = find_board(season, "league")
    whole = read_standings(season, board)
    found = [LazyRows(season, board).of(row.number) for row in whole[::3]]
    assert [(r.rank, r.standing.level) for r in found] == [
        (r.rank, r.standing.level) for r in whole[::3]
    ]
    assert found != whole[::3]  # since some no longer say what parts them


@pytest.mark.parametrize(
    "seats", ["top = 5\nwinners = true", "ways = [{ at_least = { games = 5 } }]"]
)
def test_a_glance_claims_nothing_that_the_full_outlook_does_not(season, monkeypatch, seats):
    toml = dump_rules(shaped_rules("one-board")).replace("top = 200", seats)
    toml = toml.replace("format = 1", "format = 2")
    change_rules(office(), season, parse_rules(toml), discard=True)

    def prospects():
        listing = read_listing(season, find_board(season, "league"))
        outlook = read_outlook(listing, clock.now())
        return outlook.compares_rivals, [outlook.prospect(row.standing) for row in listing.rows]

    in_full, full = prospects()
    treat_as_large(monkeypatch)
    compared, glanced = prospects()
    assert (in_full, compared) == (True, False)
    assert {each.status for each in glanced} == {Status.CLINCHED, Status.HUNT}
    for whole, brief in zip(full, glanced, strict=True):
        assert brief.status in (Status.HUNT, whole.status)
        assert whole.status is not Status.HUNT or brief.gap == whole.gap


def test_every_public_page_shows_a_large_boards_rows_as_a_small_ones(
    season, visit, app, monkeypatch
):
    toml = dump_rules(shaped_rules("one-board")).replace("top = 200", "top = 60")
    change_rules(office(), season, parse_rules(toml), discard=True)
    board = f"/seasons/{season.slug}/boards/league"
    paths = [board, f"{board}?page=3", f"{board}/weeks", "/venues/the-lazy-wheel/embed"]

    def cells():
        app.extensions["answers"].clear()
        pages = (visit().get(path).html for path in paths)
        return [[cell.text.split() for cell in page.select("td.nowrap, td.num")] for page in pages]

    small = cells()
    treat_as_large(monkeypatch)
    work_ahead()
    assert cells() == small
    assert any("up" in "".join(cell) for cell in small[0])
    below = read_standings(season, find_board(season, "league"))[-1].number
    assert "points behind the cut" in visit().get(f"{board}/players/{below}").text


def test_under_one_board_no_page_of_the_staff_reads_it_whole(season, app, monkeypatch):
    change_rules(office(), season, shaped_rules("one-board"), discard=True)
    host, overview = logged_in(app, host_of(1)), f"/office/seasons/{season.slug}"
    live = host.get("/host/addresses").text
    assert "Top 200 on points" in live
    treat_as_large(monkeypatch)
    monkeypatch.setattr("league.playoffs.fields._QUICK_ROWS", 10)
    work_ahead()
    monkeypatch.setattr("league.playoffs.season_record.read_boards", None)
    assert host.get("/host/addresses").text == live
    assert logged_in(app, OFFICE).get(overview).status == 200


def test_the_offices_figures_are_the_same_ahead_of_time_and_say_their_age(
    season, app, time, monkeypatch
):
    twins = [add_player(office(), Newcomer(name)) for name in ("Zed Quill", "Quill Zed")]
    visitor = logged_in(app, OFFICE)
    paths = (
        "head-counts",
        "first-timers",
        "stopped-coming",
        "reports",
        "reports/odd",
        "duplicates",
    )
    live = [visitor.get(f"/office/{path}").text for path in paths]
    treat_as_large(monkeypatch)
    work_ahead()
    assert [visitor.get(f"/office/{path}").text for path in paths] == live

    pair = tuple(each.id for each in twins)
    assert pair in dict(likely_duplicates())
    record_as_distinct(office(), *twins)
    assert pair not in dict(likely_duplicates())
    assert "These figures are from" in visitor.get("/office/duplicates").text
    time.advance(minutes=10)
    work_ahead()
    assert "These figures are from" not in visitor.get("/office/duplicates").text

    anonymise_player(office(), twins[0])
    assert db.session.scalar(select(func.count(Precomputed.id))) == 0
