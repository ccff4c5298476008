"""Fires a tick each minute."""

from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from core import clock
from league.scheduler.tick import tick


def start_scheduler(app: Flask) -> BackgroundScheduler:
    """In memory, with no job store: the database already knows what has been done."""

    def fire() -> None:
        with app.app_context():
            tick(clock.now())

    scheduler = BackgroundScheduler(timezone="UTC")
    scheduler.add_job(
        fire,
        "interval",
        minutes=1,
        next_run_time=clock.now(),
        coalesce=True,
        misfire_grace_time=None,
    )
    scheduler.start()
    return scheduler
