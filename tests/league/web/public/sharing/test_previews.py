"""The pictures that chat apps show for a game, a player, a board and a playoff."""

import io
from datetime import time

import pytest
from PIL import Image

from core.database import transaction
from core.profile import the_league
from league.games.calendar.flights import add_flight
from league.games.results import void_result
from league.office.players.merging import merge_players
from league.playoffs.invitations.sending import announce_playoff
from league.publishing.previews import drawing, lettering
from league.services.profile import set_logo
from tests.support.cast import TONIGHT
from tests.support.tools import need
from venues.calendar.games import cancel_game
from venues.players.display_names import refresh_display_names
from venues.players.records import Newcomer, add_player
from venues.results.report import Finisher

SITE = "https://poker.example.org"
ANCHOR = "/seasons/spring/venues/the-anchor"


def address(visit, page):
    return visit().get(page).html.select_one("[property='og:image']")["content"].removeprefix(SITE)


def picture(visit, page):
    return Image.open(io.BytesIO(visit().get(address(visit, page)).response.data))


@pytest.fixture
def written(monkeypatch, visit):
    """`written(page)` is the text of the page's picture, as it went to be drawn."""
    lines = []

    def write(draw, text, size, at, ink):
        half = lettering.width_of(text, size) / 2
        assert at[0] - half >= 0
        assert at[0] + half <= 1200
        lines.append(text)
        lettering.write(draw, text, size, at, ink)

    def written(page):
        lines.clear()
        drawing._drawn.cache_clear()
        assert picture(visit, page).size == (1200, 630)
        return " | ".join(line for line in lines if line not in ("·", the_league().name))

    monkeypatch.setattr(drawing, "write", write)
    return written


def test_a_games_picture_follows_its_result(cast, written):
    page = f"/games/{cast.game.id}"
    assert written(page) == "POKER NIGHT | The Anchor | Date | Tue 10 Mar 2026 | Time | 7 pm"
    cast.report(cast.game, cast.players[:4], entrants=9)
    assert written(page) == (
        "WINNER | Ada Reyes | The Anchor | Tue 10 Mar 2026 | "
        "2nd | Bo Lind | 3rd | Cy Okafor | Players | 9"
    )
    cast.report(cast.game, [Finisher(n, 1) for n in (1, 2, 3)])
    assert written(page).startswith("WINNERS | Ada Reyes & 2 others |")
    void_result(cast.by(), cast.game, based_on=2, reason="Never played")
    cancel_game(cast.by(), cast.game, "Flood")
    assert written(page).startswith("CANCELLED | The Anchor |")


def test_a_player_a_board_and_a_playoff_have_their_own_with_public_names(cast, written):
    with transaction():
        the_league().full_names = False
        refresh_display_names()
    cast.report(cast.game, [cast.ada, cast.bo])
    assert written("/players/2") == (
        "PLAYER | Bo L. | Playing since March 2026 | "
        "Games | 1 | Best finish | 2nd | Top 3 finishes | 1"
    )
    assert written(ANCHOR) == (
        "STANDINGS | The Anchor | Spring | 1st · 105 points | Ada R. | 2nd · 95 points | Bo L."
    )
    playoff = cast.close()
    page = f"/playoffs/{playoff.id}"
    assert written(page) == "PLAYOFF | League championship | Spring | Date and place to come"
    flight = add_flight(cast.by(), playoff, cast.anchor, TONIGHT, time(23))
    announce_playoff(cast.by(), playoff)
    cast.report(flight.game, [cast.bo, cast.ada])
    assert written(page).startswith(
        "CHAMPION | Bo L. | League championship | Spring | 2nd | Ada R."
    )
    assert written("/players/2").startswith("CHAMPION | Bo L. |")


def test_the_address_and_the_validator_change_with_the_facts(cast, visit):
    def addresses():
        return {address(visit, page) for page in (f"/games/{cast.game.id}", "/players/1", ANCHOR)}

    cast.report(cast.game, [cast.ada, cast.bo])
    before = addresses()
    held = {url: {"If-None-Match": visit().get(url).response.headers["ETag"]} for url in before}
    assert addresses() == before
    assert {visit().client.get(url, headers=held[url]).status_code for url in held} == {304}
    cast.report(cast.game, [cast.bo, cast.ada])
    assert not addresses() & before
    assert {visit().client.get(url, headers=held[url]).status_code for url in held} == {200}


def test_a_picture_has_the_leagues_colour_and_logo(cast, visit):
    plain, logo = address(visit, "/players/1"), io.BytesIO()
    Image.new("RGBA", (60, 30), "red").save(logo, "PNG")
    set_logo(cast.by(), logo.getvalue())
    with transaction():
        the_league().colour = "#000080"
    colours = [colour for _, colour in sorted(picture(visit, "/players/1").getcolors(10**6))]
    assert (colours[-1], (255, 0, 0) in colours) == ((0, 0, 128), True)
    assert address(visit, "/players/1") != plain


def test_made_up_addresses_draw_nothing_more(cast, visit):
    drawing._drawn.cache_clear()
    for number in range(3):
        assert visit().get(f"/players/1/preview.png?v={number}").status == 200
    assert drawing._drawn.cache_info().misses == 1


def test_a_player_with_no_public_page_has_no_picture(cast, visit):
    with transaction():
        cast.cy.archived = True
    assert visit().get("/players/3/preview.png").status == 404
    merge_players(cast.by(), cast.ada, cast.bo)
    assert visit().get("/players/2/preview.png").path == "/players/1/preview.png"


def test_a_long_name_is_cut_short_and_one_with_no_font_gives_way_to_the_number(cast, written):
    long = add_player(cast.by(), Newcomer("Wolfeschlegelstein " * 5))
    assert written(f"/players/{long.id}").endswith("...")
    seal = add_player(cast.by(), Newcomer("\U00030000\U00030001"))  # rare Chinese characters
    assert written(f"/players/{seal.id}") == f"PLAYER | Player #{seal.id}"


@pytest.mark.parametrize("name", ["Ελένη Παππά", "प्रिया शर्मा", "محمد علي", "דוד כהן"])
def test_a_name_in_another_script_is_written(cast, written, name):
    need(lettering.can_write("क"), "the Noto fonts")
    player = add_player(cast.by(), Newcomer(name))
    assert written(f"/players/{player.id}") == f"PLAYER | {name}"


def test_words_that_read_from_the_right_are_put_in_that_order():
    need(lettering.can_write("ד"), "a Hebrew font")

    def from_the_left(text):
        return "".join(run.letters for run in lettering._runs(text)).split()

    assert from_the_left("דוד כהן (#12)") == ["(#12)", "כהן", "דוד"]
    assert from_the_left("Ada Reyes & דוד כהן") == ["Ada", "Reyes", "&", "כהן", "דוד"]
