"""Importing what files hold: all of it, or none."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import func, select

from core import audit
from core.audit import Actor, AuditEntry
from core.database import db, transaction
from core.refusal import Conflict
from league.imports.models import ImportRun, State
from league.imports.plan import ResultsPlan, plan_results
from league.imports.plans import Plan, Settled
from league.imports.results import Contents, Roster, VenueList
from league.imports.roster_plan import plan_roster
from league.imports.venue_plan import plan_venues
from venues.calendar.models import Game


def plan_import(contents: Contents, settled: Settled, now: datetime) -> Plan:
    """Its findings say whether the file can be squared with the league."""
    if isinstance(contents, Roster):
        return plan_roster(contents, settled, now)
    if isinstance(contents, VenueList):
        return plan_venues(contents, settled)
    return plan_results(contents, settled, now)


def import_contents(
    by: Actor,
    contents: Contents,
    *,
    reopen: bool = False,
    draft: ImportRun | None = None,
    before_saving: Callable[[], None] = lambda: None,
) -> tuple[Plan, ImportRun | None]:
    """Returns the plan that it carried out, and the record of it.

    Without a draft, an import that changes nothing leaves no record. The plan is made before
    the write lock is taken, and made again inside it only if the league has moved meanwhile.
    """
    settled = dict(draft.settled) if draft else {}
    seen, plan = _league_mark(), plan_import(contents, settled, by.now)
    plan.findings.check()
    before_saving()
    with transaction():
        if draft and draft.finished:
            raise Conflict(f"{draft.name} has been imported already.")
        if _league_mark() != seen:
            plan = plan_import(contents, settled, by.now)
            plan.findings.check()
        reopens = reopen and isinstance(plan, ResultsPlan) and bool(plan.closed_seasons)
        if not (draft or reopens or plan.changes_anything):
            return plan, None
        run = draft or ImportRun(name=contents.file_name)
        run.made_at = run.heard_at = by.now
        run.account, run.reopens, run.counts = by.account, reopens, plan.counts
        run.state, run.files, run.settled, run.problem = State.DONE, [], {}, ""
        db.session.add(run)
        audit.record(by, "made", run)
        plan.carry_out(by, run)
    return plan, run


def _league_mark() -> tuple[object, ...]:
    """Every operation leaves an audit entry, but for filling the calendar."""
    logged = select(func.max(AuditEntry.id)).scalar_subquery()
    return tuple(db.session.execute(select(logged, func.count(Game.id), func.max(Game.id))).one())
