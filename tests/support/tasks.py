"""Waiting for background work."""

import threading

import pytest

from league import worker
from league.background import watching


def wait_for_tasks():
    for thread in threading.enumerate():
        if thread.name == "task":
            thread.join()


@pytest.fixture
def finished(cast, monkeypatch):
    """Waits for the tasks that are under way, and reloads a page.

    They run in this process, because starting a worker takes longer than most tests do.
    """
    monkeypatch.setattr(watching, "_run_worker", worker.work_on)

    def finished(page):
        wait_for_tasks()
        return page.visitor.get(page.path)

    yield finished
    wait_for_tasks()
