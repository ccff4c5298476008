"""One pass of the scheduler: do whatever is due and not yet done.

A piece of work commits together with the record that it was done. It therefore happens once,
however many schedulers run, and however late.
"""

import logging
from datetime import datetime

from sqlalchemy import select

from core import clock
from core.audit import Actor
from core.database import db, operation
from league.scheduler.job import Job, Kind
from league.scheduler.jobs import KINDS
from league.scheduler.models import Run

_HEARTBEAT = "tick"
log = logging.getLogger(__name__)


def tick(now: datetime) -> list[Run]:
    """Returns what it tried. One failure stops nothing else, and is tried again next time."""
    runs = []
    for kind in KINDS:
        for job in [job for job in kind(now) if job.due_at <= now]:
            try:
                runs.append(_run(kind, job, now))
            except Exception as error:
                log.exception("%s failed.", job.description)
                runs.append(_record(job.key, job.description, now, str(error) or repr(error)))
    _record(_HEARTBEAT, "Tick", clock.now())
    return [run for run in runs if run]


def last_tick() -> datetime | None:
    return db.session.scalar(select(Run.ran_at).filter_by(key=_HEARTBEAT))


def failed_runs(now: datetime) -> list[Run]:
    """Failures whose work is still due: the office may have done it by hand since."""
    failed = db.session.scalars(select(Run).where(Run.error.is_not(None)).order_by(Run.id)).all()
    due = {job.key for kind in KINDS for job in kind(now)} if failed else set()
    return [run for run in failed if run.key in due]


@operation
def _run(kind: Kind, job: Job, now: datetime) -> Run | None:
    # Asked again now that we are the only writer: someone may have done it, or moved its date.
    done = db.session.scalar(select(Run.id).filter_by(key=job.key, error=None))
    if done or all(due.key != job.key or due.due_at > now for due in kind(now)):
        return None
    job.run(Actor(now, via="scheduler"))
    return _record(job.key, job.description, now)


@operation
def _record(key: str, description: str, now: datetime, error: str | None = None) -> Run:
    run = db.session.scalar(select(Run).filter_by(key=key)) or Run(key=key)
    run.description, run.ran_at, run.error = description, now, error
    db.session.add(run)
    return run
