import ctypes.util
import io
import threading

import pytest
from pypdf import PdfReader

from league.playoffs.announcing import announce_playoff
from league.printing import pdf
from tests.support.tools import need
from venues.players.bans import ban_player
from venues.players.records import Newcomer, add_players

STANDINGS = "/seasons/spring/venues/the-anchor.pdf"


@pytest.fixture
def pango():
    need(ctypes.util.find_library("pango-1.0"), "Pango")


def pages(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(content)).pages]


def test_the_poster_has_the_standings_and_the_cut_with_names_as_text(cast, visit, pango):
    (odd,) = add_players(cast.by(), [Newcomer('<img src="logo.png"> & Co')])
    cast.report(cast.game, [odd, *cast.players])
    (page,) = pages(visit().get(STANDINGS).response.data)
    assert "standings on 10 Mar 2026, after 1 game" in page
    assert '1 <img src="logo.png"> & Co 1 ★ 1 105 2 Ada Reyes 1 95' in page
    assert "10 Ivo Brandt 1 15 The cut: the top 10 qualify" in page


def test_the_poster_marks_who_cannot_qualify_and_who_took_the_seat(cast, visit, pango):
    cast.use_rules("[points]\nplaces = [10, 2]\n[season]\nminimum_games = 2\n[playoffs]\ntop = 1")
    cast.report(cast.last_week, [cast.ada, cast.bo])
    cast.report(cast.game, [cast.cy, cast.bo])
    (page,) = pages(visit().get(STANDINGS).response.data)
    assert "Ada Reyes Needs 1 more game to qualify" in page
    announce_playoff(cast.by(), cast.close())
    (page,) = pages(visit().get(STANDINGS).response.data)
    assert "Ada Reyes Too few games to qualify" in page
    assert "the top 1 qualify if eligible 3 Bo Lind Seat passed down" in page


def test_the_poster_says_why_everyone_is_on_zero(cast, visit, pango):
    cast.use_rules("[points]\nplaces = [10, 2]\n[season]\ndrop_worst = 2")
    cast.report(cast.game, [cast.ada, cast.bo])
    (page,) = pages(visit().get(STANDINGS).response.data)
    assert "leaving out your worst 2. Everyone is on 0 because" in page


def test_the_host_sheet_is_one_sheet_of_paper_with_nothing_private(cast, visit, pango):
    crowd = add_players(cast.by(), [Newcomer(f"Regular {n}") for n in range(90)])
    cast.report(cast.last_week, [cast.ada, *crowd])
    ban_player(cast.by(), cast.ada, cast.anchor, reason="Side bets")
    content = visit("host").get(f"/host/games/{cast.game.id}/sheet.pdf").response.data
    front, back = pages(content)
    assert "Tuesday 10 Mar 2026, 7 pm" in front
    assert "1 Ada Reyes" in front
    assert "Side bets" not in front + back
    assert "1st 100 2nd 90" in back
    assert "Everyone named also gets 5 for the game." in back
    links = [
        each.get_object()["/A"]["/URI"]
        for each in PdfReader(io.BytesIO(content)).pages[0].annotations
    ]
    assert set(links) == {f"https://poker.example.org/host/games/{cast.game.id}"}


def test_the_command_prints_each_sheet(cast, barleague, tmp_path, pango):
    def printed(*arguments):
        result = barleague("print", *arguments, "--season", "spring", "-o", tmp_path / "a.pdf")
        return pages((tmp_path / "a.pdf").read_bytes()) if result.exit_code == 0 else result.stderr

    assert "has no results yet" in printed("standings")
    assert "has not closed yet" in printed("playoff")
    assert "The venues are: The Anchor, The Bell" in printed("standings", "--venue", "Nowhere")
    cast.report(cast.game, [cast.ada])
    cast.report(cast.bell_game, [cast.bo])
    announce_playoff(cast.by(), cast.close())
    assert ["final standings" in page for page in printed("standings")] == [True, True]
    assert "Thursday 12 Mar 2026" in printed("host-sheet", "--venue", "the bell")[0]
    (field,) = printed("playoff")
    assert "Bo Lind 1st in the standings at The Bell, and won a game 3,000" in field


def test_a_sheet_is_rendered_again_only_when_it_would_differ(cast, visit, monkeypatch, pango):
    cast.report(cast.game, [cast.dee, cast.cy])
    first = visit().get(STANDINGS).response.data
    monkeypatch.setattr(pdf, "_renderers", threading.Semaphore(0))
    assert visit().get(STANDINGS).response.data == first
    cast.report(cast.game, [cast.cy, cast.dee])
    busy = visit().get(STANDINGS)
    assert (busy.status, busy.response.headers["Refresh"]) == (503, "3")


def test_rendering_reads_no_file(cast, tmp_path, pango):
    (tmp_path / "ours.css").write_text('p::after { content: "read from disk" }')
    html = f'<link rel="stylesheet" href="{(tmp_path / "ours.css").as_uri()}"><p>Hello</p>'
    assert pages(pdf.render_pdf(html)) == ["Hello"]


def test_without_pango_the_browser_is_given_the_page_to_print(cast, visit, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cast.report(cast.game, [cast.bo, cast.dee, cast.ada])
    page = visit().get(STANDINGS)
    assert "apt install libpango" in page.text
    assert page.rows()[0][:2] == ["1", "Bo Lind"]


def test_printing_more_than_the_venue_asked_for_is_said(cast, barleague, tmp_path, pango):
    cast.report(cast.game, [cast.ada])
    cast.report(cast.bell_game, [cast.bo])
    announce_playoff(cast.by(), cast.close())
    command = ("print", "playoff", "--season=spring", "-o", tmp_path / "a.pdf")
    assert barleague(*command).stderr == ""
    [line] = barleague(*command, "--venue=The Bell").stderr.splitlines()
    assert "The Bell shares its playoff with other venues" in line
