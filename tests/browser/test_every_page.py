"""Every page in the URL map passes axe, fits its screen and has targets for a thumb."""

import pytest

from tests.support.browser import DESKTOP, PHONE, check_fit, look
from tests.support.routes import addresses, one_of_everything

pytestmark = [pytest.mark.browser, pytest.mark.one_database]


def look_both_ways(page, url, scheme):
    """Axe is slow, so it reads each page once, and the pages take turns at light and dark."""
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size(PHONE["viewport"])
    page.goto(url)
    page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
    look(page, "page" + url.replace("/", "-"))
    page.set_viewport_size(DESKTOP["viewport"])
    check_fit(page)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("quarter", "scheme"),
    [
        (0, "light"),
        (1, "dark"),
        (2, "light"),
        (3, "dark"),
    ],
)
def test_every_page_is_fit_to_use(cast, app, visit, browse, quarter, scheme):
    everything = addresses(app, one_of_everything(cast))
    office = visit("office")
    answers = [office.get(url) for _, how, url in everything if how == "GET" and "." not in url]
    pages = {answer.path for answer in answers if answer.html.main} | {"/nowhere"}
    assert len(pages) > 40

    look_both_ways(browse(), "/login", scheme)
    page = browse("office")
    for url in sorted(pages)[quarter::4]:
        look_both_ways(page, url, scheme)
