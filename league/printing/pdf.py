"""Renders one sheet as a PDF while its reader waits, and keeps the latest ones."""

import hashlib
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from core.refusal import Refusal
from league.printing.press import NoPango, Proof, press
from league.site import settings

__all__ = ["NoPango", "PrinterBusy", "render_pdf"]

_KEPT = 200
_renderers = threading.BoundedSemaphore(2)  # each one holds a server thread while it waits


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
        pdf = press([Proof(html)], seconds=seconds)
    finally:
        _renderers.release()
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        made = Path(scratch, "sheet.pdf")
        made.write_bytes(pdf)
        made.replace(stored)  # whole or absent, for any other process
    _forget_oldest(folder)
    return pdf


def _forget_oldest(folder: Path) -> None:
    with suppress(FileNotFoundError):  # another process is tidying too
        for old in sorted(folder.glob("*.pdf"), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
            old.unlink()
