import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

TV = {"viewport": {"width": 1920, "height": 1080}}


def test_the_tv_turns_outlasts_the_wifi_and_catches_up(cast, browse):
    cast.report(cast.game, cast.players)
    page = browse(device=TV)
    page.clock.install()
    page.goto("/venues/the-anchor/tv")
    slide, notice = page.locator("[data-slide]:visible"), page.get_by_text("No connection")
    expect(slide).to_contain_text("1 of 2")
    page.clock.run_for(12_000)
    expect(slide).to_contain_text("2 of 2")

    page.context.set_offline(True)
    page.clock.run_for(60_000)
    expect(notice).to_be_visible()
    expect(slide).to_contain_text("1 of 2")

    cast.report(cast.second_game, [cast.dee])
    page.context.set_offline(False)
    expect(page.get_by_text("1st Dee Marsh")).to_be_visible()
    expect(notice).to_be_hidden()
