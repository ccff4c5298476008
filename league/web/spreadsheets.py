"""Sending a spreadsheet as a download."""

import io
from tempfile import TemporaryFile

from flask import Response, send_file

from league.exports.spreadsheets import Spreadsheet, write_csv, write_xlsx

_TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def send_spreadsheet(sheet: Spreadsheet, name: str, kind: str) -> Response:
    """By way of a file, so that a slow download holds neither memory nor the database."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        if kind == "xlsx":
            write_xlsx(sheet, file)
        else:
            text = io.TextIOWrapper(file, "utf-8", newline="")
            write_csv(sheet, text)
            text.detach()
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
    except BaseException:
        file.close()
        raise
    response = send_file(file, _TYPES[kind], as_attachment=True, download_name=f"{name}.{kind}")
    response.content_length = size
    response.cache_control.private = True
    return response
