"""Has the site imported already, and forks a `barleague serve` for each line that it reads.

A start then costs a fraction of a second, and all else is real: the command, Granian, its worker.
"""

import gc
import json
import os
import signal
import sys
import traceback
from contextlib import suppress
from functools import cache

from jinja2 import FileSystemBytecodeCache
from sqlalchemy.orm import configure_mappers

from core.outbox import smtp
from core.settings import Settings
from league import create_app
from league.cli import main, serve
from league.scheduler import timer
from tests.support.faults import tripwire


class CompiledTemplates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        with suppress(OSError):  # a test may have forbidden the server to write
            super().dump_bytecode(bucket)


@cache
def made_earlier(settings):
    app = create_app(settings)
    app.jinja_env.bytecode_cache = CompiledTemplates(sys.argv[1])
    return app


def become_a_server(arguments, log, cold, trip, tick_seconds=None, mail_seconds=None):
    os.setsid()  # so that one signal reaches it and all its workers
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    if not cold:
        serve.create_app = made_earlier
    if trip:
        tripwire.Tripwire(**trip).arm()
    timer.TICK_SECONDS = tick_seconds or timer.TICK_SECONDS
    smtp.TIMEOUT = mail_seconds or smtp.TIMEOUT
    main(arguments)


def fork(environment, **orders):
    os.environ.clear()
    os.environ.update(environment)
    if not orders["cold"]:
        made_earlier(Settings.from_environment())
    gc.freeze()
    if pid := os.fork():
        return pid
    try:
        become_a_server(**orders)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


if __name__ == "__main__":
    configure_mappers()
    started = []
    try:
        for line in sys.stdin:
            started.append(fork(**json.loads(line)))
            os.write(1, b"%d\n" % started[-1])
    finally:
        # None has been waited for, so each id is still its own, even if it has died.
        for pid in started:
            os.killpg(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
