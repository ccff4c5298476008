"""Makes one call in a process of its own, and waits. Its memory and its time stay off the site.

Records travel by their ids, so each side reads them for itself. Only our own pipe is unpickled.
"""

import io
import pickle
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, TypeVar, TypeVarTuple

from flask import has_request_context

from core.database import Model, db, is_writing
from core.refusal import Refusal
from league.services.tasks.priority import run_at_low_priority
from league.services.tasks.supervisor import WORKER, worker_environment

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

CALL = "call"  # the worker's argument


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> tuple[type[Model], int] | None:
        return (type(value), value.id) if isinstance(value, Model) else None


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, record: tuple[type[Model], int]) -> Model:
        return db.session.get_one(*record)


def off_the_web_process(function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Call a module's function: in a worker during a request, and otherwise right here.

    Inside an operation it is here too, since a worker would not see what is yet to be committed.
    """
    if is_writing() or not has_request_context():
        return function(*arguments)
    call = io.BytesIO()
    _Pickler(call).dump((function, arguments))
    db.session.rollback()  # so that what the worker writes is seen
    done = subprocess.run(  # noqa: S603
        [*WORKER, CALL], input=call.getvalue(), capture_output=True, env=worker_environment()
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stderr)
        done.check_returncode()
    outcome: T | Refusal = _Unpickler(io.BytesIO(done.stdout)).load()
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def write_off_the_web_process(write: Callable[[IO[bytes]], None], out: IO[bytes]) -> None:
    """Have a worker write a large file. `write` is a module's function, or a `partial` of one."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "written")
        off_the_web_process(_write_to, file, write)
        with file.open("rb") as written:
            shutil.copyfileobj(written, out)


def _write_to(file: Path, write: Callable[[IO[bytes]], None]) -> None:
    with file.open("wb") as out:
        run_at_low_priority(write, out)


def answer_call(asked: IO[bytes], answer: IO[bytes]) -> None:
    function, arguments = _Unpickler(asked).load()
    outcome: Any
    try:
        outcome = function(*arguments)
    except Refusal as refusal:
        outcome = refusal
    _Pickler(answer).dump(outcome)
    answer.flush()
