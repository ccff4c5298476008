"""Every page in the URL map passes axe, fits its screen and has targets for a thumb."""

import pytest

from tests.support.browser import DESKTOP, PHONE, look
from tests.support.routes import addresses, one_of_everything

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "dark-desktop"]
)
def test_every_page_is_fit_to_use(cast, app, visit, browse, device, scheme):
    everything = addresses(app, one_of_everything(cast))
    office = visit("office")
    answers = [office.get(url) for _, how, url in everything if how == "GET" and "." not in url]
    pages = {answer.path for answer in answers if answer.html.main} | {"/nowhere"}
    assert len(pages) > 40

    page = browse(device=device, color_scheme=scheme)
    page.goto("/login")
    look(page, "login")
    page = browse("office", device, color_scheme=scheme)
    for url in sorted(pages):
        page.goto(url)
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        look(page, "page" + url.replace("/", "-"))
