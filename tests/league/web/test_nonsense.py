"""Whatever is typed into any form or address, the answer is never a crash."""

import pytest

from tests.support.databases import SERVER
from tests.support.routes import addresses, one_of_everything
from tests.support.visitor import form_fields

NONSENSE = ["", "-1", "9" * 30, "NaN", "0001-01-01", "9999-12-31", "a\0\u202e<b>%s{{", "x" * 20_000]
QUERY_NAMES = ["q", "page", "week", "venue", "season", "player", "table", "id", "date", "next"]
KEPT = {"csrf_token", "key", "opened_as", "version"}
FIRST_TURN = 1 if SERVER else 0  # so that the run on PostgreSQL tries what the other left out


@pytest.fixture
def pages(cast, app):
    found = addresses(app, one_of_everything(cast))
    return [url for _, method, url in found if method == "GET" and not url.endswith(".pdf")]


@pytest.mark.slow
def test_no_query_string_crashes_a_page(pages, visit):
    office = visit("office")
    for turn, url in enumerate(pages, FIRST_TURN):
        for value in NONSENSE[turn % 2 :: 2]:
            page = office.get(url, query_string=dict.fromkeys(QUERY_NAMES, value[:2000]))
            assert page.status < 500, (url, value)


@pytest.mark.parametrize("side", ["/office/seasons", "/office", "/"])
@pytest.mark.slow
def test_no_form_crashes_on_nonsense_in_any_field(pages, visit, side):
    office, forms = visit("office"), {}
    sides = ["/office/seasons", "/office", "/"]
    for url in pages:
        if next(each for each in sides if url.startswith(each)) == side:
            page = office.get(url)
            for form in page.html.select("main form[method=post]"):
                forms[form.get("action") or page.path] = form_fields(form)
    assert forms
    for action, fields in forms.items():
        # Plausible in the empty ones, so that each try gets past them to the operation.
        filled = {name: value or plausible(name) for name, value in fields.items()}
        # Fields of a kind share their code, so each takes its turn at the values.
        names, stride = sorted(fields.keys() - KEPT), 4 if len(fields) > 20 else 2
        for turn, name in enumerate(names, FIRST_TURN):
            for value in NONSENSE[turn % stride :: stride]:
                page = office.post(action, data=filled | {name: value}, follow_redirects=False)
                assert page.status < 500, (action, name, value)


def plausible(name):
    for ending, value in {"email": "a@example.org", "_on": "2026-04-01", "time": "18:00"}.items():
        if name.endswith(ending):
            return value
    return "2026-04-01" if name.endswith(("date", "night")) else "2"
