"""For tests on the benchmark's leagues, which are small here but can take a large one's paths."""

from sqlalchemy import select

from core import clock
from core.accounts import Account
from core.auth.logins import start_login
from core.database import db
from league.games.calendar import recurring
from league.office.imports import undo
from league.office.seasons import closing
from league.publishing.exports import calendar_feed, stored_tables
from league.scheduler.jobs import precomputing
from league.standings import models, movement, rescoring
from tests.support.visitor import Visitor


def treat_as_large(monkeypatch, *, workers=False):
    for module in (closing, rescoring, undo):
        monkeypatch.setattr(module, "MOST_GAMES_AT_ONCE", 0)
    monkeypatch.setattr(recurring, "MOST_AT_ONCE", 0)
    monkeypatch.setattr(precomputing, "MOST_VENUES_READ_LIVE", 0)
    monkeypatch.setattr(models, "MOST_GAMES_READ", 0)
    monkeypatch.setattr(movement, "LARGE", models.Board.venue_id.is_(None))
    if workers:
        monkeypatch.setattr(rescoring, "MOST_GAMES_IN_A_REQUEST", 0)
        monkeypatch.setattr(calendar_feed, "MOST_GAMES_IN_A_REQUEST", 0)
        monkeypatch.setattr(stored_tables, "MOST_ROWS_IN_A_REQUEST", 0)


def logged_in(app, email):
    """Without the password, whose hash is slow to check."""
    visitor = Visitor(app)
    if account := db.session.scalar(select(Account).filter_by(email=email)):
        token = start_login(account, clock.now())
        with visitor.client.session_transaction() as session:
            session["_user_id"] = token
    return visitor
