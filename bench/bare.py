"""The baseline for pages: Flask on the same server, with nothing to do but return the bytes."""

import gzip
import json
import sys
from functools import partial
from pathlib import Path

from flask import Flask, abort
from granian import Granian
from granian.constants import Interfaces

THREADS = 8  # as `barleague serve` has


def bare_app(file: Path) -> Flask:
    texts: dict[str, str] = json.loads(file.read_text())
    pages = {path: gzip.compress(text.encode(), compresslevel=6) for path, text in texts.items()}
    app = Flask(__name__)

    @app.get("/<path:path>")
    def page(path: str) -> tuple[bytes, dict[str, str]]:
        return pages.get(f"/{path}") or abort(404), {"Content-Encoding": "gzip"}

    return app


if __name__ == "__main__":
    file, port = sys.argv[1:]
    server = Granian("bare", port=int(port), interface=Interfaces.WSGI, blocking_threads=THREADS)
    server.serve(target_loader=partial(bare_app, Path(file)), wrap_loader=False)
