"""Sending something long."""

import io
from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from flask import Response, send_file


def send_written(
    write: Callable[[IO[bytes]], None], mimetype: str, name: str, *, as_attachment: bool = False
) -> Response:
    """By way of a file, so that a slow download holds neither memory nor the database."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        write(file)
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
    except BaseException:
        file.close()
        raise
    response = send_file(file, mimetype, as_attachment=as_attachment, download_name=name)
    response.content_length = size
    response.cache_control.private = True
    return response
