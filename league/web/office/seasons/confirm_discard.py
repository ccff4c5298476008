"""Asks for confirmation before a change to a season discards a playoff's plans."""

from collections.abc import Callable

from flask import render_template, request
from flask.typing import ResponseReturnValue

from core.database import db
from league.office.seasons.replanning import PlansWouldBeLost
from league.web.forms import Done


class UnconfirmedDiscard(Exception):
    """Leads to the confirmation page. A `Refusal` would show on the form as a mistake."""

    def __init__(self, refusal: PlansWouldBeLost) -> None:
        self.season, self.losses = refusal.season, refusal.losses


def confirming_discard(save: Callable[[bool], Done]) -> Callable[[], Done]:
    """Wraps `save`, telling it whether the office has seen what would go, and agreed."""

    def run() -> Done:
        try:
            return save(request.form.get("discard") == "yes")
        except PlansWouldBeLost as refusal:
            raise UnconfirmedDiscard(refusal) from None

    return run


def confirmation_page(unasked: UnconfirmedDiscard) -> ResponseReturnValue:
    """Lists what would go, with a button that sends the same form again."""
    db.session.rollback()
    return render_template(
        "office/seasons/discard.html",
        season=unasked.season,
        losses=unasked.losses,
        sent=[each for each in request.form.items(multi=True) if each[0] != "discard"],
    )
