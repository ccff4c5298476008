"""Fires a tick each minute."""

from threading import Thread

from apscheduler.schedulers.background import BackgroundScheduler
from flask import Flask

from core import clock
from core.audit import Actor
from league.scheduler.runs import beat
from league.scheduler.tick import run_due, send_mail

TICK_SECONDS = 60
_SLOW_WORK_SECONDS = 40  # so that a pile of PDFs lets each minute's other jobs through


class Ticker:
    """Sends the mail from a thread of its own, so that a hanging server holds up no job."""

    def __init__(self, app: Flask) -> None:
        self.app = app
        self.courier: Thread | None = None

    def fire(self) -> None:
        with self.app.app_context():
            run_due(Actor(clock.now(), via="scheduler"), back_off=True, seconds=_SLOW_WORK_SECONDS)
            beat()
        if not (self.courier and self.courier.is_alive()):
            # No daemon: a process that ends in mid-message would send it again.
            self.courier = Thread(target=self._send, name="mail", daemon=False)
            self.courier.start()

    def _send(self) -> None:
        with self.app.app_context():
            send_mail(clock.now())


def start_scheduler(app: Flask) -> BackgroundScheduler:
    """In memory, with no job store: the database already knows what has been done."""
    scheduler = BackgroundScheduler(timezone="UTC")
    scheduler.add_job(
        Ticker(app).fire,
        "interval",
        seconds=TICK_SECONDS,
        next_run_time=clock.now(),
        coalesce=True,
        misfire_grace_time=None,
    )
    scheduler.start()
    return scheduler
