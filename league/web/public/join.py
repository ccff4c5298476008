"""Joining before a first game: the form, the joiner's card, and the link in their e-mail."""

import wtforms
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from core import clock
from league.contacts import joiners, requests
from league.contacts.details import Contact
from league.contacts.models import AddressRequest, Joiner
from league.games.calendar.upcoming import VenueNight, coming_week, nights_at, nights_on
from league.office.players.queries import is_public
from league.web.access import for_anyone
from league.web.cards import card_code
from league.web.fields import Email, TextLine
from league.web.forms import Done, Form, press, submit
from league.web.record_fields import RecordSelect
from league.web.visitor import actor, client_address
from venues.house_rules.stored import uses_money
from venues.venue import Venue, venue_names

blueprint = Blueprint("join", __name__, url_prefix="/join")

_NIGHTS = 3


class JoinerForm(Form):
    name = TextLine("First and last name")
    email = Email(required=False)
    phone = TextLine("Phone", required=False, longest=40, widget=wtforms.widgets.TelInput())
    venue = RecordSelect("Where will you play first?", blank="Not sure yet")


@blueprint.after_request
def _keep_out_of_caches(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("", methods=["GET", "POST"])
@for_anyone
def form() -> ResponseReturnValue:
    venues = venue_names()
    named = [each for each in venues if each.slug == request.args.get("venue") or not venues[1:]]
    form = JoinerForm(venue=next(iter(named), None))
    form.venue.offer(venues)

    def save() -> Done:
        contact, venue = Contact(form.email.text, form.phone.text), form.venue.record
        joiner = joiners.join(actor(), form.name.text, contact, venue, client_address())
        return Done(_card_url(joiner))

    return submit(form, save) or render_template(
        "public/join/form.html", form=form, venues=venues, is_free=not uses_money()
    )


@blueprint.get("/card/<joiner_card>")
@for_anyone
def card(joiner_card: str) -> ResponseReturnValue:
    """Show a joiner's card. Once it is a player's, it has only what their public page has."""
    holder = joiners.card_holder(joiner_card)
    if holder is None:
        return _gone()
    joiner = holder if isinstance(holder, Joiner) else None
    venue = joiner.venue if joiner and joiner.venue and not joiner.venue.archived else None
    return render_template(
        "public/join/card.html",
        holder=holder,
        joiner=joiner,
        has_page=not isinstance(holder, Joiner) and is_public(holder),
        code=card_code(holder),
        venue=venue,
        nights=_next_nights(venue),
        can_confirm=requests.can_confirm(),
        days=joiners.KEPT_FOR.days,
    )


@blueprint.post("/card/<joiner_card>/cancel")
@for_anyone
def cancel(joiner_card: str) -> ResponseReturnValue:
    back = url_for(".card", joiner_card=joiner_card)

    def remove() -> Done:
        if not isinstance(joiner := joiners.card_holder(joiner_card), Joiner):
            return Done(back)
        joiners.remove_joiner(actor(), joiner)
        return Done(url_for("public.home.index"), "Your sign-up is cancelled and deleted.")

    return press(remove, back=back)


@blueprint.route("/confirm/<joiner_link>", methods=["GET", "POST"])
@for_anyone
def confirm(joiner_link: str) -> ResponseReturnValue:
    """Confirm a joiner's address by a button. A GET must not, as mail scanners open links."""
    found = joiners.to_confirm(joiner_link, clock.now())
    if isinstance(found, AddressRequest):
        return redirect(url_for("public.joining.confirm", confirmation=requests.token_of(found)))
    if not isinstance(found, Joiner):
        return redirect(url_for("me.login.ask", player=found.id)) if found else _gone()
    if found.confirmed_at:
        return redirect(_card_url(found))
    form, joiner = Form(), found

    def save() -> Done:
        joiners.confirm_email(actor(), joiner)
        return Done(_card_url(joiner), "Your e-mail address is confirmed.")

    return submit(form, save) or render_template(
        "public/join/confirm.html", form=form, joiner=joiner
    )


def _card_url(joiner: Joiner) -> str:
    return url_for(".card", joiner_card=joiners.card_token(joiner.key))


def _gone() -> ResponseReturnValue:
    return render_template("public/join/gone.html", days=joiners.KEPT_FOR.days), 410


def _next_nights(venue: Venue | None) -> list[VenueNight]:
    """List the next nights that are open to a newcomer: at their venue, or else anywhere."""
    now = clock.now()
    nights = nights_at(venue, now, 2 * _NIGHTS) if venue else nights_on(coming_week(now))
    is_open = (e for e in nights if any(not (g.cancelled or g.playoff) for g in e.games))
    return list(is_open)[:_NIGHTS]
