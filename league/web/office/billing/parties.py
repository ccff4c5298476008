"""Rates, and the billing page of one venue or host: its draft, rates, contact and documents."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from core.accounts import Account
from core.clock import EARLIEST_DAY
from core.database import db
from core.formats import CURRENCIES, currency_name
from core.refusal import Refusal
from league.office.billing.charges import all_parties
from league.office.billing.contacts import billing_contact, billing_contacts, set_billing_contact
from league.office.billing.documents import invoice_html, pages_sheet
from league.office.billing.drafts import month_end
from league.office.billing.invoices import issued_to
from league.office.billing.models import Party, Rate, Side, Unit
from league.office.billing.rates import RateBook, describe_rate, remove_rate, set_rate
from league.office.reports.hosted_games import is_or_was_a_host
from league.web.access import for_office, for_offices
from league.web.fields import Cents, Choice, Day, Email, TextLine
from league.web.forms import Done, Form, press, submit
from league.web.paging import page_of
from league.web.pdf import send_sheet
from league.web.search import matches_search, search_term
from league.web.visitor import actor, my_account, today
from venues.staff import venues_of
from venues.venue import Venue

blueprint = Blueprint("parties", __name__, url_prefix="/billing")
_LATEST = 12


class RateForm(Form):
    amount = Cents("Amount")
    unit = Choice(
        "For",
        choices={unit.value: f"Each {unit}" for unit in Unit},
        description="A night counts once, however many games it has. So does a player in a night. "
        "A month counts if it has a game.",
    )
    currency = Choice(
        "Currency", choices=lambda: [(c, f"{c} ({currency_name(c)})") for c in CURRENCIES]
    )
    starts_on = Day(
        "From",
        description="Nights that are already billed get a correction next time. "
        "A change to or from a monthly rate waits for the 1st.",
    )


class EndForm(Form):
    starts_on = Day("From")


class ContactForm(Form):
    name = TextLine("Name", required=False, description="Invoices are marked for their attention.")
    email = Email(required=False, description="Invoices and monthly reports go here.")


@blueprint.get("/rates")
@for_offices
def venues() -> ResponseReturnValue:
    return _rates(Side.VENUES, [*venues_of(my_account())])


@blueprint.get("/pay/rates")
@for_office
def hosts() -> ResponseReturnValue:
    return _rates(Side.HOSTS, [*all_parties(Side.HOSTS, is_or_was_a_host())])


@blueprint.route("/<any(invoices, pay):bill>/usual-rate", methods=["GET", "POST"])
@for_office
def usual(bill: str) -> ResponseReturnValue:
    return _page(Side(bill), None)


@blueprint.route("/venues/<venue:venue>", methods=["GET", "POST"])
@for_offices
def venue(venue: Venue) -> ResponseReturnValue:
    return _page(Side.VENUES, venue)


@blueprint.route("/hosts/<account:account>", methods=["GET", "POST"])
@for_office
def host(account: Account) -> ResponseReturnValue:
    return _page(Side.HOSTS, account)


@blueprint.get("/venues/<venue:venue>/draft.pdf")
@for_offices
def venue_draft(venue: Venue) -> ResponseReturnValue:
    return _preview(venue)


@blueprint.get("/hosts/<account:account>/draft.pdf")
@for_office
def host_draft(account: Account) -> ResponseReturnValue:
    return _preview(account)


@blueprint.route("/venues/<venue:venue>/contact", methods=["GET", "POST"])
@for_offices
def contact(venue: Venue) -> ResponseReturnValue:
    stored = billing_contact(venue)
    form = ContactForm(name=stored and stored.name, email=stored and stored.email)

    def save() -> Done:
        set_billing_contact(actor(), venue, name=form.name.text, email=form.email.text)
        return Done(_url_of(venue), "Saved.")

    return submit(form, save) or render_template(
        "office/billing/contact.html", form=form, venue=venue
    )


@blueprint.route("/rates/<rate:rate>/end", methods=["GET", "POST"])
@for_offices
def end(rate: Rate) -> ResponseReturnValue:
    form = EndForm(starts_on=max(today(), rate.starts_on))
    whose = rate.venue or rate.account or Side(rate.side)

    def save() -> Done:
        if form.starts_on.data <= rate.starts_on:
            message = "Choose a day after this rate starts, or go back and remove it."
            raise Refusal(message, field="starts_on")
        set_rate(actor(), whose, None, starts_on=form.starts_on.data)
        return Done(_url_of(whose), "Saved.")

    return submit(form, save) or render_template(
        "office/billing/end_rate.html", form=form, rate=rate, back=_url_of(whose)
    )


@blueprint.post("/rates/<rate:rate>/remove")
@for_offices
def remove(rate: Rate) -> ResponseReturnValue:
    back = _url_of(rate.venue or rate.account or Side(rate.side))

    def do() -> Done:
        remove_rate(actor(), rate)
        return Done(back, "The rate is removed.")

    return press(do, back=back)


def _url_of(whose: Party | Side) -> str:
    if isinstance(whose, Side):
        return url_for(".usual", bill=whose)
    if isinstance(whose, Venue):
        return url_for(".venue", venue=whose)
    return url_for(".host", account=whose)


def _rates(side: Side, parties: list[Party]) -> str:
    return render_template(
        "office/billing/rates.html",
        side=side,
        page=page_of([each for each in parties if matches_search(each.name)]),
        q=search_term(),
        book=RateBook(side),
        contacts=billing_contacts(),
        today=today(),
        describe=describe_rate,
    )


def _page(side: Side, party: Party | None) -> ResponseReturnValue:
    book, whose, number = RateBook(side), party or side, party.id if party else None
    current = book.on(number, today())
    form = RateForm(
        unit=current.unit if current else Unit.NIGHT,
        currency=book.currency_on(number, today()),
        starts_on=today().replace(day=1),
    )

    def save() -> Done:
        when = {"currency": form.currency.data, "starts_on": form.starts_on.data}
        set_rate(actor(), whose, form.amount.data, Unit(form.unit.data), **when)
        return Done(_url_of(whose), "The rate is saved.")

    return submit(form, save) or render_template(
        "office/billing/party.html",
        side=side,
        party=party,
        form=form,
        rates=book.history(number),
        current=current,
        describe=describe_rate,
        always=EARLIEST_DAY,
        drafts=month_end(side, today(), party).drafts if party else [],
        invoices=db.session.scalars(issued_to(party).limit(_LATEST)).all() if party else [],
        contact=billing_contact(party) if isinstance(party, Venue) else None,
        today=today(),
    )


def _preview(party: Party) -> ResponseReturnValue:
    drafts = month_end(Side.of(party), today(), party).drafts
    if not drafts:
        flash("There is no draft now. It may have been sent.")
        return redirect(_url_of(party))
    return send_sheet(pages_sheet(f"Draft, {party.name}", [invoice_html(each) for each in drafts]))
