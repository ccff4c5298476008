"""What every sheet shares: its frame, the league's look, and QR codes."""

import base64
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import segno
from flask import render_template

from core.names import slugify
from core.profile import the_league
from league.profile.palette import palette
from league.site import site_url


@dataclass(frozen=True)
class Sheet:
    title: str
    template: str
    context: dict[str, Any]

    @property
    def filename(self) -> str:
        return f"{slugify(self.title)}.pdf"

    def html(self, *, notice: str = "") -> str:
        """A page that needs nothing but itself. A `notice` shows on a screen only."""
        league = the_league()
        logo = league.logo and f"data:image/png;base64,{base64.b64encode(league.logo).decode()}"
        return render_template(
            self.template,
            title=self.title,
            notice=notice,
            logo=logo,
            ink=palette(league.colour).on_light,
            **self.context,
        )


@dataclass(frozen=True)
class QrCode:
    url: str
    image: str


def qr_code(path: str) -> QrCode | None:
    """None until the league has an address."""
    if base := site_url():
        url = base + quote(path)
        return QrCode(url, segno.make_qr(url, error="m").svg_data_uri(border=0, scale=4))
    return None
