"""Prices each night that was played: what a venue is charged for it, or its host is paid."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, func, literal, select

from core.accounts import Account
from core.database import db
from league.games.billing import GameBill, HostBasis
from league.office.billing.models import Party, Side, Unit
from league.office.billing.rates import RateBook
from league.office.reports.periods import Period, select_played
from venues.game import Game
from venues.results.models import Placing, Revision
from venues.venue import Venue, all_venues

_PLACE = func.coalesce(GameBill.merged_from_id, Game.venue_id)


class Price(NamedTuple):
    cents: int
    unit: str
    currency: str


class Charge(NamedTuple):
    """A party's games on one night at one venue, at one price."""

    party_id: int | None  # none if the host is not known
    place_id: int  # the venue, which is the party too unless it has been merged
    night: date
    games: int
    assumed: int  # games that the host neither reported nor covered
    price: Price | None
    quantity: int  # of the price's unit. A month is counted on its first night.

    @property
    def cents(self) -> int:
        return self.price.cents * self.quantity if self.price else 0


@dataclass(frozen=True)
class Subtotal:
    """One party's charges at one price."""

    party: Party | None
    price: Price | None
    games: int
    assumed: int
    quantity: int
    cents: int


def charges_in(
    side: Side, period: Period, party: Party | None = None, *, history_too: bool = False
) -> list[Charge]:
    """Price the period's nights from their results as they stand, in order of date."""
    book, charges = RateBook(side), []
    query = _nights(side, Period(period.first.replace(day=1), period.last), book.uses(Unit.PLAYER))
    if party:
        query = query.where(_is_for(side, party))
    if not history_too:
        query = query.where(~GameBill.history)
    months = set[tuple[int | None, date]]()
    rows = db.session.execute(query)
    for party_id, place_id, night, special, games, assumed, heads, named in rows:
        rated = place_id if side is Side.VENUES else party_id
        price, quantity = None, 0
        if rated and special is not None:
            price, quantity = Price(special, Unit.GAME, book.currency_on(rated, night)), games
        elif rated and (rate := book.on(rated, night)):
            price = Price(rate.cents or 0, rate.unit, rate.currency)
            quantity = {Unit.GAME: games, Unit.PLAYER: max(heads, named)}.get(Unit(rate.unit), 1)
            if rate.unit == Unit.MONTH:
                month = rated, night.replace(day=1)
                quantity = int(month not in months)
                months.add(month)
        if night >= period.first:
            charges.append(Charge(party_id, place_id, night, games, assumed, price, quantity))
    return charges


def subtotals(side: Side, period: Period) -> list[Subtotal]:
    """Add up any period for each party and price, whether or not it is billed."""
    grouped = defaultdict[int | None, defaultdict[Price | None, list[Charge]]](
        lambda: defaultdict(list)
    )
    for charge in charges_in(side, period, history_too=True):
        grouped[charge.party_id][charge.price].append(charge)
    return [
        Subtotal(
            party,
            price,
            games=sum(each.games for each in charges),
            assumed=sum(each.assumed for each in charges) if side is Side.HOSTS else 0,
            quantity=sum(each.quantity for each in charges),
            cents=sum(each.cents for each in charges),
        )
        for party in (*all_parties(side), None)
        for price, charges in grouped[party.id if party else None].items()
    ]


def by_currency(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals = defaultdict[str, int](int)
    for currency, cents in amounts:
        totals[currency] += cents
    return dict(totals)


def all_parties(side: Side, *which: ColumnElement[bool]) -> Sequence[Party]:
    """List the venues or the accounts, in order of name."""
    if side is Side.VENUES:
        return all_venues(*which, archived_too=True)
    query = select(Account).where(*which).order_by(func.lower(Account.name), Account.id)
    return db.session.scalars(query).all()


def _is_for(side: Side, party: Party) -> ColumnElement[bool]:
    if side is Side.VENUES:  # by the game's own column, which has an index
        return Game.venue_id.in_(
            select(Venue.id).where(_party_id(side) == party.id).correlate(None)
        )
    return _party_id(side) == party.id


def _party_id(side: Side) -> ColumnElement[Any]:
    if side is Side.VENUES:
        return func.coalesce(Venue.merged_into_id, Venue.id)
    return GameBill.host_id.expression


def _nights(side: Side, period: Period, by_player: bool) -> Select[*tuple[Any, ...]]:
    special = GameBill.venue_cents if side is Side.VENUES else GameBill.host_cents
    keys = (_party_id(side), _PLACE, Game.date, special)
    assumed = case((GameBill.basis == HostBasis.REGULAR.value, Game.id))
    counts = (func.count(Game.id.distinct()), func.count(assumed.distinct()))
    named = func.count(Placing.player_id.distinct()) if by_player else literal(0)
    query = select_played(period, *keys, *counts, func.max(Revision.entrants), named)
    query = query.join(GameBill, GameBill.game_id == Game.id).join(Venue, Venue.id == Game.venue_id)
    if by_player:  # which reads every placing, so only then
        query = query.outerjoin(Placing, Placing.revision_id == Revision.id)
    return query.group_by(*keys).order_by(Game.date, func.min(Game.number), _PLACE)
