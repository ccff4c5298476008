"""Lets a phone keep the stylesheets, so that poor wifi costs one request a page and not six."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any

from flask import Flask, Response, current_app, request

FOR_EVER = "public, max-age=31536000, immutable"


def install(app: Flask) -> None:
    app.url_defaults(_add_version)
    app.after_request(_keep_if_versioned)


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    # Not scripts: modules import one another by plain name, and they do not hold up the page.
    if endpoint == "static" and not values["filename"].endswith(".js") and not current_app.debug:
        values["v"] = _version(Path(current_app.static_folder or "", values["filename"]))


def _keep_if_versioned(response: Response) -> Response:
    if request.endpoint == "static" and "v" in request.args and response.status_code == 200:
        response.headers["Cache-Control"] = FOR_EVER
    return response


@cache
def _version(file: Path) -> str:
    return f"{zlib.crc32(file.read_bytes()):x}"
