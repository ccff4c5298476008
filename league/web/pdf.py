"""Answers a request with a sheet."""

import io

from flask import Response, make_response, render_template, send_file

from core.database import db
from league.printing.pdf import NoPango, PrinterBusy, render_pdf
from league.printing.sheet import Sheet

# A sheet carries its own styles and images, and has no script.
_SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def send_sheet(sheet: Sheet) -> Response:
    html = sheet.html()
    db.session.rollback()  # hold no snapshot while it renders
    try:
        pdf = render_pdf(html)
    except NoPango as refusal:
        response = make_response(sheet.html(notice=f"Print this from your browser. {refusal}"))
        response.headers["Content-Security-Policy"] = _SHEET_POLICY
        return response
    except PrinterBusy as refusal:
        page = render_template("error.html", status=503, title="One moment", message=str(refusal))
        return make_response(page, 503, {"Refresh": "3", "Retry-After": "3"})
    return send_file(io.BytesIO(pdf), "application/pdf", download_name=sheet.filename)
