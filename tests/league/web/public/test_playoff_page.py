import pytest

from league.seasons.closing import close_season, reopen_season
from venues.players.bans import ban_player


@pytest.fixture
def field(cast, visit):
    cast.use_rules(
        "[points]\nplaces = [9, 5, 2]\n[playoffs]\ntop = 2\nwinners = true\nchips = 3000"
    )
    cast.report(cast.game, [cast.ada, cast.bo, cast.cy])
    cast.report(cast.bell_game, [cast.dee, cast.ada])
    ban_player(cast.by(), cast.bo, None, reason="Marked the cards", ends_on=None)
    close_season(cast.by(), cast.season)
    return visit().get("/seasons/spring").follow("League championship")


def test_each_seat_has_its_reasons_and_chips(field):
    assert "3 seats from 2 venues" in field.text
    assert field.rows()[0] == [
        "1",
        "Ada Reyes 1st in the standings at The Anchor, and won a game "
        "2nd in the standings at The Bell",
        "3,000",
    ]
    assert (
        field.rows()[2][1]
        == "Cy Okafor 3rd in the standings at The Anchor, and took a seat passed down"
    )


def test_someone_passed_over_is_listed_without_the_private_reason(field):
    assert "Bo Lind 2nd in the standings at The Anchor · Not eligible" in field.text
    assert "ban" not in field.text.lower()


def test_the_field_is_searched_by_player_or_venue_and_keeps_its_seeds(field):
    assert [row[0] for row in field.submit("Search", q="okafor").rows()] == ["3"]
    assert [row[0] for row in field.submit("Search", q="bell").rows()] == ["1", "2"]


def test_a_reopened_season_warns_that_the_field_may_change(field, cast, visit):
    assert "reopened" not in field.text
    reopen_season(cast.by(), cast.season, "A wrong result")
    assert "has been reopened" in visit().get(field.path).text
