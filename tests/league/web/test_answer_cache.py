"""Public answers come from memory. Only in a crowd may one lag, and never where that matters."""

import datetime as dt
import gzip
import re
from decimal import Decimal

import pytest

from core import audit, clock
from core.database import Model, db, transaction
from core.profile import the_league
from league.games.calendar.flights import add_flight
from league.games.hosting.signin import sign_in
from league.office.players.anonymising import anonymise_player
from league.office.seasons.adjustments import add_adjustment
from league.playoffs.invitations.sending import announce_playoff
from league.playoffs.queries import playoffs_of
from league.publishing.site_version import SHOWN
from league.web import lanes
from league.web.answer_cache import AnswerCache
from league.web.lanes import Crowd, Lane, Lanes
from tests.support.statements import statements
from venues.calendar.games import cancel_game
from venues.players.records import Newcomer, add_player

ANCHOR = "/seasons/spring/venues/the-anchor"
PAGES = (ANCHOR, f"{ANCHOR}/weeks", "/seasons/spring/boards/league")
RULES = """
[points]
places = [100, 50, 25]
[season.league_board]
best = 2
[playoffs]
top = 2
"""


@pytest.fixture(autouse=True)
def played(cast):
    cast.use_rules(RULES)
    cast.report(cast.last_week, cast.players[:6])


def is_cached(visitor, path):
    with statements() as made:
        assert visitor.get(path).status == 200
    return not made


def edit(cast, record, **values):
    with transaction():
        audit.change(cast.by(), "edited", record, values)


def test_every_change_shows_at_once(app, cast, visit):
    visitor, (playoff,), day = visit(), playoffs_of(cast.season), dt.date(2026, 6, 6)
    changes = {
        "a result": lambda: cast.report(cast.game, cast.players[2:8]),
        "an old result": lambda: cast.report(cast.last_week, cast.players[5::-1]),
        "a result elsewhere": lambda: cast.report(cast.bell_game, cast.players[:3]),
        "a name": lambda: edit(cast, cast.cy, display_name="Cy Renamed"),
        "the venue": lambda: edit(cast, cast.anchor, name="The Kedge"),
        "the league": lambda: edit(cast, the_league(), colour="#123456"),
        "the calendar": lambda: cancel_game(cast.by(), cast.second_game, "Flood"),
        "an adjustment": lambda: add_adjustment(
            cast.by(), cast.season, cast.bo, label="Help", points=Decimal(7), venue=cast.anchor
        ),
        "a flight": lambda: add_flight(cast.by(), playoff, cast.bell, day, dt.time(13), capacity=9),
        "the rules": lambda: cast.use_rules(RULES.replace("100", "90")),
        "the close": cast.close,
        "the field": lambda: announce_playoff(cast.by(), playoff),
    }
    shown = [visitor.get(path).response.text for path in PAGES]
    for what, change in changes.items():
        assert all(is_cached(visitor, path) for path in PAGES[:2]), what
        change()
        before, shown = shown, [visitor.get(path).response.text for path in PAGES]
        app.extensions["answers"].clear()
        assert shown == [visitor.get(path).response.text for path in PAGES] != before, what


def test_a_night_at_another_bar_leaves_a_page_cached_until_the_next_day(cast, visit, time):
    visitor = visit()
    etag = visitor.get(ANCHOR).response.headers["ETag"]
    cast.report(cast.bell_game, [cast.ada])  # which makes a board
    newcomer = add_player(cast.by(), Newcomer("Ola Nowak"))
    sign_in(cast.by(), cast.game, newcomer, id_seen=True)
    cast.report(cast.bell_game, [cast.bo, newcomer])
    assert is_cached(visitor, ANCHOR)
    assert visitor.get(ANCHOR, headers={"If-None-Match": etag}).status == 304
    time.advance(days=1)  # tonight's results are now awaited
    assert visitor.get(ANCHOR, headers={"If-None-Match": etag}).status == 200


def test_a_page_is_made_again_only_when_a_date_turns(cast, visit, time):
    edit(cast, cast.anchor, timezone="Asia/Kathmandu")
    edit(cast, cast.bell, timezone="Asia/Kathmandu")
    edit(cast, the_league(), timezone="Asia/Kolkata")
    visitor, turns = visit(), []
    visitor.get(ANCHOR)
    for _ in range(96):
        time.advance(minutes=15)
        if not is_cached(visitor, ANCHOR):
            turns.append(f"{clock.now():%H:%M}")
    # Midnight in UTC and for the league, and 5 am at the venues.
    assert sorted(turns) == ["00:00", "18:30", "23:15"]


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [("gzip, deflate, br", True), ("*", True), ("gzip;q=0, br", False), ("", False), (";,", False)],
)
def test_a_kept_page_is_sent_packed_to_those_who_take_that(app, accepted, packed):
    browser, asking = app.test_client(), {"Accept-Encoding": accepted}
    first, again = browser.get(ANCHOR), browser.get(ANCHOR, headers=asking)
    assert again.content_encoding == ("gzip" if packed else None)
    assert (gzip.decompress(again.data) if packed else again.data) == first.data
    assert again.content_length == len(again.data)
    assert "Accept-Encoding" in again.vary
    assert browser.get(ANCHOR, headers={"If-None-Match": again.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("accepted", ["gzip", "identity"])
def test_a_large_answer_comes_whole_in_pieces(app, monkeypatch, accepted):
    whole = app.test_client().get(ANCHOR).data
    monkeypatch.setattr("league.web.answer_cache._PIECE", 100)
    answer = app.test_client().get(ANCHOR, headers={"Accept-Encoding": accepted})
    pieces = list(answer.response)
    sent = b"".join(pieces)
    assert (max(map(len, pieces)), len(sent)) == (100, answer.content_length)
    assert (gzip.decompress(sent) if accepted == "gzip" else sent) == whole


def test_staff_neither_get_the_public_page_nor_leave_theirs(visit):
    visitor, host = visit(), visit("host")
    for _ in range(2):
        assert "Log out" in host.get(ANCHOR).response.text
        assert "Log out" not in visitor.get(ANCHOR).response.text
    visitor.get("/login")  # which gives a cookie
    assert is_cached(visitor, ANCHOR)
    assert "Set-Cookie" not in visitor.get(ANCHOR).response.headers


def test_a_venues_standings_read_only_what_renews_a_version(cast, visit):
    with statements() as made:
        for path in PAGES[:2]:
            visit().get(path)
    announce_playoff(cast.by(), cast.close())
    with statements() as later:
        for path in PAGES[:2]:
            visit().get(path)
    read = {name for each in made + later for name in re.findall(r'(?:FROM|JOIN) "?(\w+)', each)}
    results = {"revisions", "placings", "totals"}
    watched = {model.__tablename__ for model in SHOWN}
    watched.add("pictures")  # none ever changes: its holder takes another
    assert results < read & Model.metadata.tables.keys() <= watched | results


def test_the_pages_kept_fit_their_bound(app, visit, monkeypatch):
    visitor = visit()
    room = 5 * (len(gzip.compress(visitor.get(ANCHOR).response.data)) + 2000)
    monkeypatch.setattr(app.extensions["answers"], "_answers", AnswerCache(app, room)._answers)
    for page in range(7):
        visitor.get(f"{ANCHOR}?from={page}")
    assert [is_cached(visitor, f"{ANCHOR}?from={page}") for page in (6, 0)] == [True, False]


def of_every_kind(cast):
    board, player = "/seasons/spring/boards/league", f"/players/{cast.ada.id}"
    files = [f"{board}.{kind}" for kind in ("csv", "json", "xlsx")]
    return [
        "/",
        "/find",
        player,
        f"{player}/preview.png",
        "/calendar.ics",
        *files,
        "/api/v1/venues",
    ]


def test_every_kind_of_answer_is_kept_until_a_write_or_the_next_minute(cast, visit, time):
    if db.engine.name != "sqlite":
        pytest.skip("Other tests write to the same PostgreSQL server, which counts as a write.")
    visitor, paths = visit(), of_every_kind(cast)
    for change in (lambda: add_player(cast.by(), Newcomer("Ola")), lambda: time.advance(minutes=1)):
        assert not any(is_cached(visitor, path) for path in paths)
        assert all(is_cached(visitor, path) for path in paths)
        change()
    assert not any(is_cached(visitor, path) for path in paths)


def test_a_page_with_a_form_is_never_shared(visit):
    one, other = visit(), visit()
    # A second visit leaves the session as it is.
    forms = [visitor.get("/for-bars").html for visitor in (one, one, other)]
    tokens = [form.select_one("[name=csrf_token]")["value"].partition(".")[0] for form in forms]
    assert tokens[0] == tokens[1] != tokens[2]


def test_staff_get_the_same_files_as_anyone(app, cast, visit):
    for path in (each for each in of_every_kind(cast)[3:] if not each.endswith("xlsx")):
        theirs = visit("office").get(path).response.data
        app.extensions["answers"].clear()
        assert visit().get(path).response.data == theirs, path


def test_in_a_crowd_only_other_bars_results_wait_and_not_for_long(cast, visit, time, monkeypatch):
    visitor, board = visit(), "/seasons/spring/boards/league"
    cast.report(cast.bell_game, [cast.cy])
    near = ["/venues/the-bell", f"/games/{cast.bell_game.id}", f"/players/{cast.cy.id}"]
    near.append(f"/players/{cast.bo.id}")
    far = ["/", board, f"{board}.csv", "/venues/the-anchor", f"/players/{cast.ada.id}"]
    for path in near + far:
        visitor.get(path)
    monkeypatch.setattr(Lane, "is_overwhelmed", lambda _, can_wait: True)
    cast.report(cast.bell_game, [cast.bo])  # which takes Cy out
    assert [path for path in near + far if is_cached(visitor, path)] == far
    time.advance(minutes=5)
    assert not any(is_cached(visitor, path) for path in far)
    name = cast.ada.name
    assert name in visitor.get(f"{board}.csv").response.text
    anonymise_player(cast.by(), cast.ada)
    assert not any(name in visitor.get(path).response.text for path in far)


def test_a_lane_is_overwhelmed_by_a_backlog_and_never_by_one_visitor(monkeypatch):
    lane, now = Lane(1, Crowd()), [100.0]
    monkeypatch.setattr(lanes, "monotonic", lambda: now[0])
    for _ in range(3):
        assert not lane.is_overwhelmed()
        with lane.turn():
            now[0] += 2
    with lane.turn():
        assert not lane.is_overwhelmed()
        now[0] += 0.3
        assert lane.is_overwhelmed()
    now[0] += 0.5
    assert lane.is_overwhelmed()
    assert not lane.is_overwhelmed(can_wait=False)
    now[0] += 3.1  # with nobody asking
    assert not lane.is_overwhelmed()


def test_a_crowd_at_the_pages_spares_the_downloads_too(monkeypatch):
    own, now = Lanes(), [100.0]
    monkeypatch.setattr(lanes, "monotonic", lambda: now[0])
    with own.downloads.turn():
        now[0] += 1
    assert not own.downloads.is_overwhelmed()
    with own.pages.turn():
        now[0] += 0.3
        assert own.pages.is_overwhelmed()
    assert own.downloads.is_overwhelmed()


def test_visitors_beyond_the_queue_are_asked_to_wait_and_staff_are_not(visit, monkeypatch):
    visitor, host = visit(), visit("host")
    visitor.get(ANCHOR)
    monkeypatch.setattr(lanes, "MOST_WAITING", 0)
    turned_away = visitor.get("/find").response
    assert (turned_away.status_code, turned_away.headers["Refresh"]) == (503, "3")
    assert [visitor.get(ANCHOR).status, host.get("/find").status, host.get("/host").status] == [
        200
    ] * 3
