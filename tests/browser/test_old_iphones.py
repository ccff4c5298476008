"""What Safari 15.0 lacks, taken out of Chromium."""

import pytest
from playwright.sync_api import expect

from core.database import db
from tests.support import host_steps as host
from tests.support.browser import PHONE, glance, log_in
from venues.results.revisions import current_result

pytestmark = [pytest.mark.browser, pytest.mark.one_database]

SAFARI_15 = """
delete AbortSignal.timeout;
delete window.structuredClone;
delete SubmitEvent.prototype.submitter;
delete StorageManager.prototype.persist;
for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
for (const name of ["showModal", "close", "open", "returnValue"]) {
  delete HTMLDialogElement.prototype[name];
}
"""


@pytest.mark.slow
def test_a_night_is_signed_in_and_sent(cast, browse):
    cast.report(cast.last_week, cast.players)
    page = browse("host")
    page.add_init_script(SAFARI_15)
    host.open_game(page)

    host.add_newcomer(page, "Zed Quux")
    host.tap_finishers(page, ["Ada Reyes", "Zed Quux"])
    host.see_points(page)
    host.open_finisher(page, "Zed Quux")
    host.button(page, "Move up").click()
    glance(page, "host-old-sheet")
    host.button(page, "Done").click()
    host.save(page)

    db.session.rollback()
    placings = current_result(cast.game).placings
    assert [each.player.name for each in placings] == ["Zed Quux", "Ada Reyes"]


def test_a_fault_in_a_script_is_not_blamed_on_the_wifi(cast, chromium, site):
    with chromium.new_context(base_url=site, **PHONE) as context:  # `browse` allows no fault
        page = context.new_page()
        page.add_init_script("delete window.AbortController")
        log_in(page, "host@example.org")
        expect(page.locator("#status")).to_contain_text("This page has a fault", **host.PATIENCE)
        expect(page.locator("#status")).not_to_contain_text("No connection")


def test_the_phone_is_asked_to_keep_what_is_stored(cast, browse):
    page = browse("host")
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    page.goto("/host")
    host.wait_until_kept_offline(page)
    assert page.evaluate("window.asked")
