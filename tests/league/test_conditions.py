"""Rules with conditions, through the site: ranks, tags, months, regions and several playoffs."""

import csv
import io
from datetime import date, timedelta
from datetime import time as time_of_day

import pytest

from league.games.calendar.changes import add_game
from league.games.calendar.flights import add_flight
from league.office.check import find_differences
from league.office.seasons.closing import close_season, reopen_season
from league.office.seasons.next_season import open_successor
from league.playoffs.invitations.answers import answer_invitation
from league.playoffs.invitations.sending import announce_playoff
from league.playoffs.planning import edit_playoff
from league.playoffs.queries import playoffs_of
from league.playoffs.reasons import seat_reasons
from league.playoffs.rulings import add_chips
from league.playoffs.stages import add_stage
from league.scheduler.tick import tick
from league.web import search
from tests.support.cast import TONIGHT
from venues.game import games_on
from venues.players.records import Newcomer, add_player
from venues.results.revisions import current_result
from venues.venue import find_venue

POINTS = "[points]\nplaces = [30, 20, 10]\n"
AVERAGE = f"{POINTS}[season]\ntotal = 'mean'\nranked_from = {{ games = 2 }}\n"
SEVERAL = f"""{POINTS}
[playoffs]
name = "Bar final"
for_each = "venue"
top = 3
chips = 1000
[[more_playoffs]]
name = "Regional"
ways = [{{ from = "Bar final", top = 1 }}]
chips = 2000
refill = true
[[more_playoffs]]
name = "Plate"
for_each = "league"
ways = [{{ from = "Bar final", top = 2 }}]
"""


@pytest.fixture(autouse=True)
def stored_league_is_sound(cast):
    yield
    assert list(find_differences()) == []


def named(cast, name, season=None):
    return next(each for each in playoffs_of(season or cast.season) if each.name == name)


def field(playoff):
    return {seat.player.name: seat.chips for seat in playoff.field}


def edit_venue(visit, slug, **changes):
    return visit("office").get(f"/office/venues/{slug}/edit").submit("Save", **changes)


@pytest.fixture
def averaged(cast):
    cast.use_rules(AVERAGE + "[season.league_board]\n[playoffs]\ntop = 1\nwinners = true")
    cast.report(cast.last_week, [cast.cy, cast.ada, cast.bo])
    cast.report(cast.game, [cast.ada, cast.bo, cast.dee])


@pytest.mark.parametrize("board", ["venues/the-anchor", "boards/league"])
def test_the_unranked_are_listed_under_the_table_with_what_they_lack(averaged, visit, board):
    page = visit().get(f"/seasons/spring/{board}")
    assert page.text.index("Bo Lind") < page.text.index("Not ranked yet") < page.text.index("Cy O")
    assert page.text.count("Needs one more game to be ranked") == 2
    listed = csv.DictReader(io.StringIO(visit().get(f"/seasons/spring/{board}.csv").response.text))
    assert [row["rank"] for row in listed] == ["1", "2", "", ""]
    slug = board.partition("/")[2]
    rows = visit().get(f"/api/v1/seasons/spring/boards/{slug}/standings").response.json["items"]
    assert [row["rank"] for row in rows] == [1, 2, None, None]


def test_a_search_of_a_long_board_finds_the_ranked_and_then_the_unranked(
    averaged, cast, visit, monkeypatch
):
    cast.report(cast.second_game, [add_player(cast.by(), Newcomer("Ada Abbott"))])
    monkeypatch.setattr(search, "_MOST_TO_SEARCH", 1)
    found = visit().get("/seasons/spring/boards/league?q=ada").text
    assert found.index("Ada Reyes") < found.index("Not ranked yet") < found.index("Ada Abbott")


def test_every_page_about_an_unranked_player_opens(averaged, cast, visit):
    assert "one more game to be ranked" in visit().get(f"/players/{cast.cy.id}").text
    for url in (
        *("/", "/seasons/spring", "/venues/the-anchor", "/venues/the-anchor/tv"),
        *("/venues/the-anchor/embed", "/seasons/spring/venues/the-anchor/weeks"),
        *(
            f"/seasons/spring/{at}/players/{cast.cy.id}"
            for at in ("venues/the-anchor", "boards/league")
        ),
    ):
        page = visit().get(url)
        assert (page.status, "None" in page.text) == (200, False), url


def test_a_win_seats_someone_who_is_not_ranked_and_the_close_gives_them_no_rank(averaged, cast):
    playoff = cast.close()
    assert seat_reasons(playoff.seat_of(cast.cy)) == ["Won a game at The Anchor"]
    assert [rank for rank, *_ in cast.standings()] == [1, 2, None, None]


def test_a_regular_nights_tag_reaches_its_games_and_their_board(cast, visit):
    cast.use_rules(POINTS + "[season]\nextra_boards = [{ name = 'Early', tag = 'early' }]")
    cast.report(cast.last_week, [cast.ada, cast.bo])
    page = visit("office").get(f"/office/slots/{cast.game.slot_id}")
    page.submit("Save", tags="Early")
    assert (cast.game.tags, cast.second_game.tags, cast.last_week.tags) == (("early",), (), ())
    page = visit("office").get(f"/office/slots/{cast.game.slot_id}").submit("Save", played_too=True)
    assert "1 played game has these tags now" in page.text
    assert cast.standings("early_the-anchor") == [(1, "Ada Reyes", 30), (2, "Bo Lind", 20)]

    page = visit("office").get(f"/office/games/{cast.last_week.id}/edit")
    page.submit("Save", tags="", reason="It began late")
    assert cast.standings("early_the-anchor") == []


def test_a_months_winner_is_in_the_hall_once_it_is_over_and_has_no_playoff(
    cast, visit, time, monkeypatch
):
    month = "{ name = 'Player of the Month', period = 'month' }"
    cast.use_rules(f"{POINTS}[season]\nextra_boards = [{month}]")
    cast.report(cast.game, [cast.bo, cast.ada])
    assert "Bo Lind" not in visit().get("/champions").text
    time.advance(days=28)
    cast.report(games_on(cast.anchor, TONIGHT + timedelta(weeks=4))[0], [cast.ada, cast.bo])
    hall = visit().get("/champions")
    assert "Bo Lind Player of the Month: The Anchor, March 2026" in hall.text
    assert "Ada" not in hall.text
    assert "Bo Lind" in hall.follow("March 2026").rows()[0][1]
    assert "April 2026" in visit().get("/seasons/spring/venues/the-anchor").text
    assert playoffs_of(cast.season) == []
    monkeypatch.setattr("league.standings.month_winners.MOST_LISTED", 0)
    crowded = visit().get("/champions?again")
    assert "Bo Lind" not in crowded.text
    assert crowded.follow("Choose a leaderboard").path == "/seasons/spring"


def test_regions_become_groups_before_play_and_in_each_new_season(cast, visit):
    edit_venue(visit, "the-anchor", region="Coast")
    assert [each.name for each in cast.season.groups] == ["Coast"]
    cast.report(cast.game, [cast.ada, cast.bo])
    edit_venue(visit, "the-bell", region="coast")
    assert cast.bell.region == "Coast"
    assert cast.season.groups[0].venues == [cast.anchor]  # the season under way is left alone
    [coast] = open_successor(cast.by(), cast.season).groups
    assert coast.venues == [cast.anchor, cast.bell]


def test_an_override_follows_a_rename_and_a_region_until_the_close(cast, visit):
    exceptions = "[[overrides]]\nvenues = ['the anchor']\nseason = { best = 1 }\n"
    cast.use_rules(POINTS + exceptions + "[[overrides]]\nregions = ['Hill']\nseason = { best = 2 }")
    for game in (cast.last_week, cast.game, cast.second_game):
        cast.report(game, [cast.ada])
    edit_venue(visit, "the-anchor", name="The Old Anchor")
    assert cast.standings()[0][2] == 30
    assert "At The Old Anchor" in visit().get("/rules").text
    edit_venue(visit, "the-anchor", region="Hill")
    assert cast.standings()[0][2] == 60
    close_season(cast.by(), cast.season)
    edit_venue(visit, "the-anchor", region="")
    assert (cast.standings()[0][2], list(find_differences())) == (60, [])
    reopen_season(cast.by(), cast.season, "A test")
    assert cast.standings()[0][2] == 30


def test_a_new_venue_gets_its_own_playoff_which_feeds_the_others(cast, visit):
    cast.use_rules(SEVERAL)
    visit("office").get("/office/add-venue").submit("Add the venue", name="The Crown")
    stages = named(cast, "Bar final, The Crown").next_stages
    assert [each.name for each in stages] == ["Regional", "Plate"]


def test_a_renamed_playoff_keeps_its_plans_and_the_next_season_has_them_all(cast):
    cast.use_rules(SEVERAL)
    regional = named(cast, "Regional")
    edit_playoff(cast.by(), regional, "Regional", "Doors at noon")
    cast.use_rules(SEVERAL.replace("Regional", "County"))
    assert (regional.name, regional.details) == ("County", "Doors at noon")
    add_stage(cast.by(), cast.season, "Super final", [regional, named(cast, "Plate")], 1)
    following = open_successor(cast.by(), cast.season)
    assert [e.name for e in playoffs_of(following)] == [e.name for e in playoffs_of(cast.season)]


def test_one_playoff_feeds_two_and_they_follow_a_correction_and_a_refusal(cast, time):
    cast.use_rules(SEVERAL)
    cast.report(cast.last_week, [cast.ada, cast.bo, cast.cy])
    cast.close()
    final = named(cast, "Bar final, The Anchor")
    announce_playoff(cast.by(), final)
    game = add_flight(cast.by(), final, cast.anchor, TONIGHT, time_of_day(14)).game
    cast.report(game, [cast.cy, cast.bo, cast.ada])
    tick(time.now)
    regional, plate = named(cast, "Regional"), named(cast, "Plate")
    assert (field(regional), list(field(plate))) == ({"Cy Okafor": 2000}, ["Cy Okafor", "Bo Lind"])
    assert seat_reasons(plate.field[1]) == ["Finished 2nd in Bar final, The Anchor"]

    answer_invitation(cast.by(), regional.field[0], accept=False)
    cast.report(game, [cast.cy, cast.ada, cast.bo])
    time.advance(hours=2)
    tick(time.now)
    assert list(field(regional)) == ["Ada Reyes"]
    assert {seat.player.name: seat.reasons for seat in plate.field} == {
        "Cy Okafor": {"advanced"},
        "Ada Reyes": {"advanced"},
        "Bo Lind": {"kept"},
    }


def test_a_player_sees_how_near_they_are_and_a_stack_opens_into_its_working(cast, visit):
    chips = "[{ chips = 500, each = 'wins', cap = 700 }, { chips = 90, board = 'league', top = 1 }]"
    ways = "[{ at_least = { top_2 = 2 } }, { tag = 'satellite', each = 'wins', label = 'Ticket' }]"
    cast.use_rules(f"{POINTS}[playoffs]\nways = {ways}\nchips = 1000\nearned_chips = {chips}")
    cast.report(cast.last_week, [cast.ada, cast.bo])
    cast.report(cast.game, [cast.ada, cast.cy])
    satellite = add_game(
        cast.by(), cast.bell, TONIGHT, time_of_day(18), counts=False, tags=("satellite",)
    )
    cast.report(satellite, [cast.dee, cast.bo])
    near = visit().get(f"/players/{cast.bo.id}").text
    assert "You need one more top-2 finish at The Anchor." in near
    assert "You need one more win at The Bell (satellite games)." in near

    playoff = cast.close()
    url = f"/playoffs/{playoff.id}/stacks/{cast.ada.id}"
    assert visit().get(url).status == 404
    add_chips(cast.by(), playoff, cast.ada, -40, "A private reason")
    announce_playoff(cast.by(), playoff)
    assert (
        "Everyone starts with 1,000 2 wins at The Anchor + 1,000 Over the limit of 700 for this "
        "\N{MINUS SIGN} 300 Ranked 1st in the league + 90 Changed by the office \N{MINUS SIGN} 40 "
        "Starting chips 1,750"
    ) in visit().get(url).text
    seats = visit().get(f"/api/v1/playoffs/{playoff.id}/field").response.json["items"]
    assert [seat["earned_by"] for seat in seats] == [
        ["2 top-2 finishes at The Anchor"],
        ["Ticket at The Bell (satellite games)"],
    ]


def test_a_files_tags_multiplier_and_region_are_stored_exported_and_undone(
    cast, visit, barleague, tmp_path
):
    file = tmp_path / "results.csv"
    file.write_text(
        "date,venue,player,place,tag,multiplier,region\n"
        '2026-03-03,The Anchor,Ada Reyes,1,"Late, Charity",2,Coast\n'
        "2026-03-03,The Anchor,Bo Lind,2,,,\n"
        "2026-03-04,The Crown,Bo Lind,1,satellite,0,Hill\n"
    )
    assert barleague("import", file).exit_code == 0
    assert (
        cast.last_week.worth
        == current_result(cast.last_week).worth
        == (2, True, ("charity", "late"))
    )
    assert cast.standings()[0] == (1, "Ada Reyes", 205)
    assert not games_on(find_venue("The Crown"), date(2026, 3, 4))[0].counts
    assert [each.name for each in cast.season.groups] == ["Coast", "Hill"]

    exported = visit("office").get("/office/exports/results.csv").response.text
    assert "satellite,0,Hill" in exported
    file.write_text(exported)
    assert "2 unchanged" in barleague("import", file, "--dry-run").output

    visit("office").get("/office/imports/1/undo").submit("Undo")
    assert (cast.last_week.worth, cast.anchor.region) == ((1, True, ()), "")
    assert cast.season.groups == []


def test_a_typed_bonus_takes_a_quantity_up_to_its_limit(cast, visit):
    form = visit("office").get("/office/bonuses")
    form.submit("Add to the list", label="Bar tab", points="2", most="50")
    page = visit("host").get(f"/host/games/{cast.game.id}/result")
    refused = page.submit("See the points", finishers="Ada Reyes, bar tab x 51\nBo Lind")
    assert "can be given 1 to 50 times, and not 51" in refused.text
    page.submit("See the points", finishers="Ada Reyes, bar tab x23\nBo Lind").submit("Save result")
    assert cast.standings()[0] == (1, "Ada Reyes", 151)
    assert "Bar tab \N{MULTIPLICATION SIGN} 23 +46" in visit().get(f"/games/{cast.game.id}").text


def test_the_editor_asks_what_an_average_needs_and_points_out_a_circle(cast, visit):
    editor = visit("office").get("/office/seasons/spring/rules")
    page = editor.submit("Save the rules", **{"season-counting-total": "mean"})
    assert "Games that a rank needs : Fill this in." in page.text
    page = editor.submit("Add another way in").submit("Add another playoff")
    circle = {"more_playoffs-0-name": "Cup", "more_playoffs-0-ways-0-where": "playoffs"}
    page = page.submit("Save the rules", **circle, **{"playoffs-ways-0-where": "more_playoffs-0"})
    assert "These feed in a circle" in page.html.select_one("[id$=where-error]").get_text()
    page = page.submit("Remove playoff 2")
    assert "That leaderboard or playoff is gone" in page.text
    page.submit("Remove way 1").submit("Save the rules")
    assert cast.season.rules.format == 1


@pytest.mark.parametrize("style", ["Average of the best", "Tickets", "Player of the", "Bar finals"])
def test_each_style_saves_and_keeps_the_points(cast, visit, style):
    points = cast.season.rules.points
    visit("office").get("/office/seasons/spring/rules").submit(f"Use {style}").submit("Save the")
    assert (cast.season.rules.format, cast.season.rules.points) == (2, points)
