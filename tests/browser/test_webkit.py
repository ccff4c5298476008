"""The host's night with no connection, in WebKit, since most hosts have iPhones."""

import socket
import threading
from contextlib import suppress

import pytest

from core.database import db
from tests.support.cast import PASSWORD
from tests.support.webkit import webkit_phone
from venues.results.revisions import revisions_of
from venues.signin.entries import entries_of

pytestmark = [
    pytest.mark.one_database,
    pytest.mark.webkit,
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium, of its own code
]


@pytest.fixture
def offline(app, monkeypatch):
    """While this is set, the site hangs up on every request, unanswered."""
    offline, answer = threading.Event(), app.wsgi_app

    def line(environ, start_response):
        if not offline.is_set():
            return answer(environ, start_response)
        with suppress(OSError):  # the browser may have hung up first
            environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
        start_response("503 Service Unavailable", [])
        return []

    monkeypatch.setattr(app, "wsgi_app", line)
    return offline


@pytest.fixture
def phone(cast, offline, site, tmp_path):
    """The host's, at the door of tonight's game, where all the cast are regulars."""
    cast.report(cast.last_week, cast.players)
    with webkit_phone(tmp_path) as phone:
        phone.session.get(f"{site}/login")
        phone.fill("E-mail address", "host@example.org")
        phone.fill("Password", PASSWORD)
        phone.tap("Log in")
        phone.sees("Check players in")
        phone.session.get(f"{site}/host/games/{cast.game.id}#sign-in")
        phone.has("html[data-kept-offline]")
        yield phone


def stored(game):
    """Who is signed in, and the finishers in each revision."""
    db.session.rollback()
    return (
        [entry.player.name for entry in entries_of(game)],
        [[each.player.name for each in revision.placings] for revision in revisions_of(game)],
    )


def test_a_result_entered_offline_outlasts_reloads_and_lands_once(cast, phone, offline):
    offline.set()
    for name in ("Ada Reyes", "Bo Lind", "Cy Okafor"):
        phone.tap(name)
        phone.sees(f"{name} is in.")
    phone.tap("Go to the result")
    phone.sees("Who won?")
    phone.tap("Cy Okafor")
    phone.sees("Who came 2nd?")

    phone.session.refresh()
    phone.sees("Who came 2nd?")
    phone.tap("Ada Reyes")
    phone.tap("See the points")
    phone.tap("Save result")
    phone.sees("Not sent yet.")

    phone.session.refresh()
    phone.sees("No connection. Waiting to send 3 check-ins and 1 result.")
    assert stored(cast.game) == ([], [])

    offline.clear()
    phone.sees("The result is saved.")
    phone.session.refresh()
    phone.sees("The result is saved.")

    assert "Waiting to send" not in phone.text()
    assert stored(cast.game) == (
        ["Ada Reyes", "Bo Lind", "Cy Okafor"],
        [["Cy Okafor", "Ada Reyes", "Bo Lind"]],
    )
