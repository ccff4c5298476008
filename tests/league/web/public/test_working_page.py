from decimal import Decimal

import pytest

from league.reporting import edit_game
from league.seasons.adjustments import add_adjustment
from scoring.facts import Bonus
from venues.results.report import Finisher

ADA = "/seasons/spring/venues/the-anchor/players/1"
TABLE = "[points]\nplaces = [10, 6, 4, 2]\n"


def figure(element):
    return Decimal("".join(element.text.split()).replace("−", "-").replace(",", ""))


def lines(element, selector):
    return [(each.dt.text, figure(each.dd)) for each in element.select(f"{selector} > div")]


def play_a_tangled_season(cast):
    edit_game(cast.by(), cast.game, title="", multiplier=Decimal("1.5"), counts=True)
    bonuses = (Bonus("High hand", Decimal("2.5")), Bonus("Late", Decimal(-1)))
    tied = [Finisher(1, 2, knockouts=3, bonuses=bonuses), Finisher(2, 2), Finisher(3, 2)]
    cast.report(cast.game, tied, entrants=11)
    cast.report(cast.last_week, [cast.ada, cast.bo], entrants=7)
    cast.report(cast.second_game, [cast.bo, cast.cy, cast.dee, cast.ada], entrants=9)
    add_adjustment(
        cast.by(), cast.season, cast.ada, venue=cast.anchor, label="Dealt", points=Decimal("0.25")
    )


@pytest.mark.parametrize(
    "points",
    [
        "places = [10, 6, 4, 3]\ndecimals = 0",
        'formula = "10 * sqrt(n / r)"\nattendance_per = "night"',
        'reverse_order = true\nties = "best"\nminimum_entrants = 8',
    ],
)
@pytest.mark.parametrize(
    "season", ["best = 2\nfurther_games = 0.5", 'total = "mean"\ndecimals = 1', "drop_worst = 1"]
)
def test_the_figures_on_the_page_add_up_to_the_total(cast, visit, points, season):
    cast.use_rules(f"[points]\nattendance = 0.4\nknockout = 0.3\n{points}\n[season]\n{season}")
    play_a_tangled_season(cast)
    page = visit().get(ADA).html
    for game in page.select(".bill > li"):
        assert sum(amount for _, amount in lines(game, ".parts")) == figure(game.strong)
    *steps, (_, total) = lines(page, ".sum")
    assert steps[0][1] == sum(figure(game.strong) for game in page.select(".bill > .counted"))
    assert sum(amount for _, amount in steps["mean" in season :]) == total
    assert total == next(points for _, name, points in cast.standings() if name == "Ada Reyes")


def test_every_part_of_a_game_is_named(cast, visit):
    cast.use_rules(TABLE + "attendance = 5\nknockout = 1\n[season]\nbest = 2\nfurther_games = 1")
    play_a_tangled_season(cast)
    page = visit().get(ADA).html
    _, tangled, worst = page.select(".bill > li")
    assert lines(tangled, ".parts") == [
        ("Equal share of 2nd to 4th", 4),
        ("Place points × 1.5", 2),
        ("Attendance", 5),
        ("3 knockouts", 3),
        ("High hand", Decimal("2.5")),
        ("Late", -1),
    ]
    assert "Dropped" in worst.text
    assert lines(page, ".sum") == [
        ("2 games count", Decimal("30.5")),
        ("1 further game × 1", 1),
        ("Adjustment: Dealt", Decimal("0.25")),
        ("Total", Decimal("31.75")),
    ]


def test_missed_games_are_shown_where_they_are_zeros(cast, visit):
    cast.use_rules(TABLE + "[season]\ndrop_worst = 1")
    cast.report(cast.last_week, [cast.bo])
    cast.report(cast.game, [cast.ada])
    cast.report(cast.second_game, [cast.bo])
    text = visit().get(ADA).text
    assert "Missed 2 games 0 Tue 3 Mar, Tue 10 Mar. 1 dropped. 1 counted as zero." in text


def test_a_tie_break_names_the_rival_and_the_figures(cast, visit):
    cast.use_rules(TABLE)
    cast.report(cast.last_week, [cast.ada, cast.bo])
    cast.report(cast.game, [cast.cy, cast.dee, cast.bo])
    page = visit().get(ADA)
    assert "Shares 1st with Cy Okafor" in page.text
    assert "Ahead of Bo Lind on countback" in page.text
    assert "1st places: 1 against 0." in page.text
    assert "Behind Ada Reyes , Cy Okafor on countback" in page.follow("Bo Lind").text


def test_a_game_played_as_a_guest_is_listed_and_scores_nothing(cast, visit):
    cast.report(cast.last_week, [Finisher(1, 1, guest=True), cast.bo])
    page = visit().get(ADA)
    assert (page.status, "No total in these standings" in page.text) == (404, True)
    cast.report(cast.game, [cast.ada])
    assert "1st of 2 0 Played as a guest." in visit().get(ADA).text


def test_a_formula_that_fails_on_a_game_says_so(cast, visit):
    cast.use_rules('[points]\nformula = "1 / (7777 - n)"\nattendance = 5')
    cast.report(cast.game, [cast.ada], entrants=7777)
    page = visit().get(ADA)
    assert "formula fails on this game" in page.text
    assert "Total 5" in page.text
    assert "fails on this game" in page.follow("Tue 10 Mar").text
