"""Every page in the URL map passes axe, fits its screen and has targets for a thumb."""

import pytest

from tests.support.browser import DESKTOP, PHONE, look
from tests.support.routes import addresses, one_of_everything

pytestmark = pytest.mark.browser


def look_both_ways(page, url):
    page.goto(url)
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    for device, scheme in ((PHONE, "light"), (DESKTOP, "dark")):
        page.set_viewport_size(device["viewport"])
        page.emulate_media(color_scheme=scheme)
        look(page, "page" + url.replace("/", "-"))


@pytest.mark.parametrize("half", [0, 1])  # so that two workers can share it
def test_every_page_is_fit_to_use(cast, app, visit, browse, half):
    everything = addresses(app, one_of_everything(cast))
    office = visit("office")
    answers = [office.get(url) for _, how, url in everything if how == "GET" and "." not in url]
    pages = {answer.path for answer in answers if answer.html.main} | {"/nowhere"}
    assert len(pages) > 40

    look_both_ways(browse(), "/login")
    page = browse("office")
    for url in sorted(pages)[half::2]:
        look_both_ways(page, url)
