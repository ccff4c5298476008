"""Changing the rules of a season that has results."""

from io import BytesIO

import pytest
from sqlalchemy import select

from core.audit import AuditEntry
from core.database import db
from scoring import parse_rules

EDITOR = "/office/seasons/spring/rules"
RULES = "[points]\nplaces = [10, 6, 1]\n[playoffs]\ntop = 1\nrefill = true"
WINNER_TAKES_MORE = {"points-places": "20, 6, 1"}


@pytest.fixture
def office(cast, visit):
    """Ada has a first and a third, for 11. Bo has two seconds, for 12."""
    cast.use_rules(RULES)
    cast.report(cast.last_week, [cast.ada, cast.bo])
    cast.report(cast.game, [cast.cy, cast.bo, cast.ada])
    return visit("office")


def upload(office, content, name="rules.toml"):
    return office.get(f"{EDITOR}/upload").submit("Preview", file=(BytesIO(content), name))


def test_a_change_shows_who_would_move_before_it_applies(cast, office):
    page = office.get(EDITOR).submit("Preview the change", **WINNER_TAKES_MORE)
    assert "Rise 2 Fall 1 Cross the cut 2 Gain a seat 1 Lose a seat 1" in page.text
    assert "1 gains a seat : Ada Reyes 1 loses a seat : Bo Lind" in page.text
    assert page.rows() == [
        ["Ada Reyes Makes the cut", "2nd 11 points", "▲ 1st 21 points"],
        ["Bo Lind Misses the cut", "1st 12 points", "▼ 3rd 12 points"],
        ["Cy Okafor", "3rd 10 points", "▲ 2nd 20 points"],
    ]
    assert cast.standings()[0] == (1, "Bo Lind", 12)

    page.submit("Apply these rules", reason="Wins should count")
    assert cast.standings()[0] == (1, "Ada Reyes", 21)
    assert cast.season.rules == parse_rules(RULES.replace("10", "20"))
    last = db.session.scalar(select(AuditEntry).order_by(AuditEntry.id.desc()).limit(1))
    assert last.reason == "Wins should count"


def test_a_double_tap_applies_once(cast, office):
    page = office.get(EDITOR).submit("Preview the change", **WINNER_TAKES_MORE)
    page.submit("Apply these rules")
    version = cast.season.version
    assert "already has these rules" in page.submit("Apply these rules").text
    assert cast.season.version == version


def test_nobody_misses_a_cut_that_everyone_with_points_makes(office):
    page = office.get(EDITOR).submit("Preview", **{"playoffs-everyone_with_points": True})
    assert "Cross the cut 0 Gain a seat 2 Lose a seat 0" in page.text


def test_going_back_from_the_preview_keeps_the_draft(cast, office):
    page = office.get(EDITOR).submit("Preview the change", **WINNER_TAKES_MORE)
    editor = page.submit("Keep editing")
    assert editor.value("points-places") == "20, 6, 1"
    assert editor.value("playoffs-refill") == "y"
    assert cast.season.rules == parse_rules(RULES)


@pytest.mark.parametrize("previewed_first", [False, True])
def test_a_second_editor_is_shown_the_difference_and_may_overrule(cast, office, previewed_first):
    page = office.get(EDITOR)
    if previewed_first:
        page = page.submit("Preview the change", **WINNER_TAKES_MORE)
    cast.use_rules(RULES.replace("top = 1", "top = 3"))
    page = page.submit("Apply") if previewed_first else page.submit("Preview", **WINNER_TAKES_MORE)
    assert "The top 3 at each venue" in page.html.select_one("#theirs").get_text()
    assert cast.season.rules.playoffs.top == 3
    page.submit("Apply these rules")
    assert cast.season.rules == parse_rules(RULES.replace("10", "20"))


def test_a_renamed_season_is_no_conflict(cast, office):
    page = office.get(EDITOR).submit("Preview the change", **WINNER_TAKES_MORE)
    office.get("/office/seasons/spring/edit").submit("Save", name="First quarter")
    assert "The rules are saved" in page.submit("Apply these rules").text


@pytest.mark.parametrize("damaged", ["", "[points", "[points]\nformula = '1 / 0'"])
def test_damaged_rules_are_never_applied(cast, office, damaged):
    page = office.get(EDITOR).submit("Preview the change", **WINNER_TAKES_MORE)
    assert page.submit("Apply these rules", proposed=damaged).status == 422
    assert cast.season.rules == parse_rules(RULES)


def test_downloaded_rules_can_be_uploaded_again(cast, office):
    file = office.get("/office/seasons/spring").follow("Download the rules").response
    assert "spring-rules.toml" in file.headers["Content-Disposition"]
    cast.use_rules("[points]\nreverse_order = true")
    page = upload(office, file.data)
    assert cast.season.rules.points.reverse_order
    page.submit("Apply these rules")
    assert cast.season.rules == parse_rules(RULES)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (b"", "", "Choose a file"),
        (b"\n", "rules.toml", "is empty"),
        (b"\x89PNG\xff", "logo.png", "not a rules file"),
        (b"#" * 100_001, "rules.toml", "too large"),
        (b"[points]\nplaecs = [1]", "rules.toml", 'Did you mean "places"'),
        (b'[points]\n"a\\u0000" = 1', "rules.toml", "Unknown key"),
        (b"[points]\nformula = '1 / (r - 1)'", "rules.toml", "n = 2, r = 1"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_sound_rules_is_refused(office, content, name, message):
    page = upload(office, content, name)
    assert page.status == 422
    assert message in page.text
