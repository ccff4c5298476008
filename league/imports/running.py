"""Carries out a draft: a short one at once, and a long one from a thread of its own."""

import logging
import threading

from flask import current_app
from flask.ctx import AppContext
from sqlalchemy import update

from core import clock
from core.audit import Actor
from core.database import db, transaction
from core.refusal import Refusal
from league.imports.drafts import is_draft, read_draft
from league.imports.loading import import_contents
from league.imports.models import UNDER_WAY, ImportRun, State

_SHORT = 50_000  # bytes, which is a few thousand rows
log = logging.getLogger(__name__)


def start_import(by: Actor, run: ImportRun, *, reopen: bool) -> None:
    """Asking twice starts it once. How it went is on the run."""
    with transaction():
        if not is_draft(run, by.now):
            return
        run.state, run.heard_at, run.problem = State.READING, by.now, ""
        run.account, run.reopens = by.account, reopen
    if sum(file.size for file in run.files) <= _SHORT:
        _carry_out(run.id)
    else:
        arguments = current_app.app_context(), run.id
        # A daemon, so that a server can stop. The run then falls silent, and shows as stopped.
        threading.Thread(target=_in_background, args=arguments, name="import", daemon=True).start()


def _in_background(context: AppContext, run_id: int) -> None:
    with context:
        _carry_out(run_id)


def _carry_out(run_id: int) -> None:
    try:
        run = db.session.get_one(ImportRun, run_id)
        contents = read_draft(run)
        _report(run_id, State.CHECKING)
        import_contents(
            Actor(clock.now(), run.account),
            contents,
            reopen=run.reopens,
            draft=run,
            before_saving=lambda: _report(run_id, State.SAVING),
        )
    except Refusal as refusal:
        _report(run_id, State.DRAFT, refusal.message)
    except Exception:
        log.exception("Import %s failed.", run_id)
        _report(run_id, State.DRAFT, "Something went wrong on our side. The server's log says why.")


def _report(run_id: int, state: State, problem: str = "") -> None:
    with transaction():
        own = update(ImportRun).where(ImportRun.id == run_id, ImportRun.state.in_(UNDER_WAY))
        db.session.execute(own.values(state=state, problem=problem, heard_at=clock.now()))
