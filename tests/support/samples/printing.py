from core import clock
from core.database import db, transaction
from league.printing.models import PrintRun, State


def samples(cast, playoff):
    """A finished run with a stand-in for its PDF, which would be slow to make for each test."""
    now = clock.now()
    run = PrintRun(kind="posters", title="Spring: posters", both_sides=True)
    run.asked_at, run.heard_at, run.state, run.document = now, now, State.READY, b"%PDF-1.7"
    with transaction():
        run.season = cast.season
        db.session.add(run)
    return {"print_run": run}
