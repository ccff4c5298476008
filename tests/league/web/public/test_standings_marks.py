"""What the standings say beside a rank: seats, tie-breaks, and the rule for the total."""

import pytest

from league.seasons.closing import close_season, reopen_season
from venues.players.bans import ban_player
from venues.results.report import Finisher

ANCHOR = "/seasons/spring/venues/the-anchor"
TABLE = "[points]\nplaces = [10, 3, 2, 1]\n"


def filled(page):
    return [rank.find_parent("tr").bdi.text for rank in page.html.select("tbody .rank.inside")]


def notes(page):
    rows = page.html.select("tbody tr:has(small)")
    return {row.bdi.text: [note.text for note in row.select("th small")] for row in rows}


def test_seats_are_marked_where_they_went_and_not_by_rank(cast, visit):
    cast.use_rules(TABLE + "[season]\nminimum_games = 2\n[playoffs]\ntop = 2")
    cast.report(cast.last_week, [cast.ada, cast.cy, cast.dee])
    cast.report(cast.game, [cast.bo, cast.cy, cast.dee])
    assert filled(visit().get(ANCHOR)) == []
    close_season(cast.by(), cast.season)
    for address in (ANCHOR, ANCHOR + "/weeks", "/venues/the-anchor"):
        assert filled(visit().get(address)) == ["Cy Okafor", "Dee Marsh"]
    assert notes(visit().get(ANCHOR)) == {
        "Ada Reyes": ["Too few games to qualify"],
        "Bo Lind": ["Too few games to qualify"],
        "Cy Okafor": ["Seat passed down"],
        "Dee Marsh": ["Seat passed down"],
    }
    assert "Has a playoff seat Seat passed down" in visit().get(ANCHOR + "/players/3").text
    reopen_season(cast.by(), cast.season, "A wrong result")
    assert filled(visit().get(ANCHOR)) == []


def test_a_ban_shows_only_after_the_close_and_only_as_not_eligible(cast, visit):
    cast.use_rules(TABLE + "[playoffs]\ntop = 1")
    cast.report(cast.game, [cast.ada, cast.bo])
    ban_player(cast.by(), cast.ada, None, reason="Marked the cards", ends_on=None)
    page = visit().get(ANCHOR)
    assert (filled(page), notes(page)) == (["Ada Reyes"], {})
    close_season(cast.by(), cast.season)
    page = visit().get(ANCHOR)
    assert filled(page) == ["Bo Lind"]
    assert notes(page) == {"Ada Reyes": ["Not eligible"], "Bo Lind": ["Seat passed down"]}
    assert "above the playoff cut" not in visit().get(ANCHOR + "/players/1").text


def test_a_seat_kept_at_another_venue_is_named(cast, visit):
    cast.use_rules(TABLE + '[playoffs]\ntop = 2\nduplicates = "pass_down"')
    cast.report(cast.bell_game, [cast.ada])
    cast.report(cast.game, [cast.bo, cast.ada, cast.cy])
    close_season(cast.by(), cast.season)
    page = visit().get(ANCHOR)
    assert filled(page) == ["Bo Lind", "Cy Okafor"]
    assert notes(page)["Ada Reyes"] == ["Has a seat from The Bell"]


def test_the_middle_of_a_three_way_tie_names_both_rivals_even_in_a_search(cast, visit):
    cast.use_rules("[points]\nattendance = 1")
    cast.report(cast.game, [Finisher(1, 1), Finisher(2, 2), Finisher(3, 3)])
    assert notes(visit().get(ANCHOR + "?q=lind")) == {
        "Bo Lind": ["Behind Ada Reyes and ahead of Cy Okafor on countback"]
    }


@pytest.mark.parametrize(
    ("season", "rule"),
    [
        ("best = 8", "Your total is the sum of your best 8 games."),
        ('total = "mean"', "Your total is the average of all the games that you played."),
        (
            "drop_worst = 1",
            "Your total is the sum of all the games so far, leaving out your worst.",
        ),
    ],
)
def test_a_total_that_is_not_a_plain_sum_has_its_rule_on_the_standings(cast, visit, season, rule):
    cast.use_rules(TABLE)
    cast.report(cast.game, [cast.ada])
    assert "Your total" not in visit().get(ANCHOR).text
    cast.use_rules(f"{TABLE}[season]\n{season}")
    for address in (ANCHOR, ANCHOR + "/weeks", "/venues/the-anchor"):
        assert rule in visit().get(address).text


def test_the_standings_say_why_everyone_is_on_zero_until_a_game_counts(cast, visit):
    cast.use_rules(TABLE + "[season]\ndrop_worst = 1")
    cast.report(cast.last_week, [cast.ada, cast.bo])
    why = "Everyone is on 0 because the only game so far is left out. Points show from game 2."
    assert why in visit().get(ANCHOR).text
    cast.report(cast.game, [cast.ada, cast.bo])
    assert "Everyone is on 0" not in visit().get(ANCHOR).text
