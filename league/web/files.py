"""Sending spreadsheets and other large downloads."""

import io
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from flask import Response, send_file

from league.publishing.exports.spreadsheets import Spreadsheet
from league.publishing.exports.workbooks import write_spreadsheet
from league.services.tasks.models import Task
from league.services.tasks.queue import output_of


def send_via_temp_file(
    write: Callable[[IO[bytes]], None], mimetype: str, name: str, *, as_attachment: bool = False
) -> Response:
    """Send what `write` writes. A slow download then holds neither memory nor the database."""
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


_SPREADSHEET_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def send_spreadsheet(sheet: Spreadsheet, name: str, kind: str) -> Response:
    return send_attachment(partial(write_spreadsheet, sheet, kind), name, kind)


def send_task_spreadsheet(task: Task, name: str, kind: str) -> Response:
    """Send a spreadsheet that a background task has written."""
    return send_attachment(lambda file: file.writelines(output_of(task)), name, kind)


def send_attachment(write: Callable[[IO[bytes]], None], name: str, kind: str) -> Response:
    return send_via_temp_file(write, _SPREADSHEET_TYPES[kind], f"{name}.{kind}", as_attachment=True)
