import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_host_finds_a_rule_while_typing_with_no_wifi(cast, browse):
    page = browse()
    page.goto("/rules/house?q=zebra")
    page.context.set_offline(True)
    search, titles = page.get_by_role("searchbox"), page.locator(".topic:visible h3")
    search.fill("String bet")
    expect(titles).to_have_text(["Saying and making a bet"])
    expect(page.locator(".hit:visible")).to_contain_text("only the first movement counts")
    search.fill("")
    expect(titles.first).to_have_text("Who may play")
