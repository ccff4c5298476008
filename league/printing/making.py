"""Carries out a print run, from a thread that does little but wait for the press."""

import logging
import threading

from flask import current_app
from flask.ctx import AppContext
from sqlalchemy import select, update

from core import clock
from core.database import db, transaction
from core.refusal import Refusal
from league.printing.batches import sheets_of
from league.printing.models import PrintRun, State
from league.printing.press import NoPango, press

SECONDS_A_SHEET = 600  # nobody's request is waiting, so this only has to catch a hang
log = logging.getLogger(__name__)


def start_waiting_runs() -> None:
    """Call it once the asking has been committed. Each run is claimed by one process."""
    with transaction():
        runs = db.session.scalars(select(PrintRun).filter_by(state=State.WAITING)).all()
        for run in runs:
            run.state = State.MAKING
        claimed = [run.id for run in runs]
    for run_id in claimed:
        arguments = current_app.app_context(), run_id
        # A daemon, so that a server can stop. The run then falls silent, and shows as stopped.
        threading.Thread(target=_make, args=arguments, name="print run", daemon=True).start()


def _make(context: AppContext, run_id: int) -> None:
    with context:
        try:
            _report(run_id, state=State.READY, document=_document(run_id))
        except NoPango as refusal:
            _report(run_id, state=State.NO_PANGO, problem=refusal.message)
        except Refusal as refusal:
            _report(run_id, state=State.FAILED, problem=refusal.message)
        except Exception:
            log.exception("Print run %s failed.", run_id)
            _report(run_id, state=State.FAILED, problem="The server's log says why.")


def _document(run_id: int) -> bytes:
    run = db.session.get_one(PrintRun, run_id)
    title, both_sides = run.title, run.both_sides
    proofs = [sheet.proof() for sheet in sheets_of(run)]  # all from one snapshot
    _report(run_id, total=len(proofs))
    return press(
        proofs,
        seconds=SECONDS_A_SHEET,
        title=title,
        both_sides=both_sides,
        progress=lambda done: _report(run_id, done=done),
    )


def _report(run_id: int, **values: object) -> None:
    with transaction():
        statement = update(PrintRun).filter_by(id=run_id).values(heard_at=clock.now(), **values)
        db.session.execute(statement)
