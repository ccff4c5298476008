"""Renders a sheet as a PDF, and keeps the latest ones."""

import hashlib
import logging
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from core.refusal import Refusal
from league.printing import worker
from league.site import settings

_KEPT = 200
_renderers = threading.BoundedSemaphore(2)  # each one holds a server thread while it waits
log = logging.getLogger(__name__)


class NoPango(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Making PDFs needs Pango on the server. On Debian or Ubuntu: "
            "apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
        )


class PrinterBusy(Refusal):
    def __init__(self) -> None:
        super().__init__("Other sheets are being made. Yours will follow in a moment.")


def render_pdf(html: str, *, seconds: int = 60) -> bytes:
    """Stored under the digest of its HTML, which holds every input, so it is never stale."""
    folder = settings().home / "sheets"
    stored = folder / f"{hashlib.sha256(html.encode()).hexdigest()}.pdf"
    with suppress(FileNotFoundError):
        return stored.read_bytes()
    if not _renderers.acquire(blocking=False):
        raise PrinterBusy
    try:
        folder.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            made = Path(scratch, "sheet.pdf")
            _run_worker(html, made, seconds)
            pdf = made.read_bytes()
            made.replace(stored)  # whole or absent, for any other process
    finally:
        _renderers.release()
    _forget_oldest(folder)
    return pdf


def _run_worker(html: str, target: Path, seconds: int) -> None:
    command = [sys.executable, "-P", worker.__file__, str(target)]
    try:
        done = subprocess.run(command, input=html.encode(), capture_output=True, timeout=seconds)  # noqa: S603
    except subprocess.TimeoutExpired:
        raise Refusal(f"This sheet took over {seconds} seconds to make, and was stopped.") from None
    if done.returncode == worker.NO_PANGO:
        raise NoPango
    if done.returncode:
        log.error("A sheet failed to render:\n%s", done.stderr.decode(errors="replace"))
        raise Refusal("This sheet could not be made. The server's log says why.")


def _forget_oldest(folder: Path) -> None:
    with suppress(FileNotFoundError):  # another process is tidying too
        for old in sorted(folder.glob("*.pdf"), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
            old.unlink()
