"""Which hosts and managers belong to which venues, and what that lets them do."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime, timedelta

from sqlalchemy import (
    ColumnElement,
    ForeignKey,
    Integer,
    SQLColumnExpression,
    Text,
    UniqueConstraint,
    cast,
    exists,
    extract,
    literal,
    select,
    true,
)
from sqlalchemy.orm import Mapped, contains_eager, mapped_column, relationship

from core import audit
from core.accounts import Account
from core.audit import Actor
from core.database import Model, db, operation
from core.formats import format_date, join_with_and, weekday_name
from core.names import checked_name, name_key
from core.profile import the_league
from core.refusal import Refusal
from core.roles import Role
from core.transaction_cache import read_once
from venues.calendar.schedule import LONGEST_PAUSE
from venues.floor.log import FloorEvent
from venues.game import Game, Slot
from venues.venue import Venue, all_regions, all_venues, region_named

# A cover has this long, past the time for corrections, to send a result that was held up.
_COVER_LINGERS = timedelta(days=7)


class Assignment(Model):
    __tablename__ = "assignments"
    __table_args__ = (UniqueConstraint("account_id", "venue_id"),)

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    venue_id: Mapped[int] = mapped_column(ForeignKey("venues.id"), index=True)
    # A host's own nights as digits, from 0 for Monday. With none, every night is theirs.
    weekdays: Mapped[str] = mapped_column(default="", server_default="")

    account: Mapped[Account] = relationship()
    venue: Mapped[Venue] = relationship()

    @property
    def nights(self) -> list[int]:
        return list(map(int, self.weekdays))

    @property
    def night_names(self) -> str:
        return join_with_and(map(weekday_name, self.nights)) if self.weekdays else ""

    @property
    def label(self) -> str:
        return f"{self.venue.name} ({self.night_names})" if self.weekdays else self.venue.name


class Cover(Model):
    """A host standing in at a venue for one night."""

    __tablename__ = "covers"
    __table_args__ = (UniqueConstraint("account_id", "venue_id", "night"),)

    account_id: Mapped[int] = mapped_column(ForeignKey("accounts.id"))
    venue_id: Mapped[int] = mapped_column(ForeignKey("venues.id"), index=True)
    night: Mapped[date]

    account: Mapped[Account] = relationship()
    venue: Mapped[Venue] = relationship()


def assigned_venues(account: Account) -> list[Venue]:
    query = select(Venue).join(Assignment).where(Assignment.account_id == account.id)
    return list(db.session.scalars(query.order_by(Venue.name_key)))


def venues_of(account: Account) -> list[Venue]:
    """The open venues that the account works at. The office works at all of them."""
    if account.in_an_office:
        return all_venues(works_at(account))
    return [venue for venue in assigned_venues(account) if not venue.archived]


def works_at(account: Account) -> ColumnElement[bool]:
    """Select the account's venues, open or not: a regional manager's are those of their regions."""
    if account.is_office:
        return true()
    if account.is_regional:
        return Venue.region.in_(_spellings(account))
    return Venue.id.in_(select(Assignment.venue_id).filter_by(account_id=account.id))


def at_venues_of(
    account: Account, venue_id: SQLColumnExpression[int | None]
) -> ColumnElement[bool]:
    """Select rows by their venue's id, as `works_at` does venues. The office has them all."""
    own = select(Venue.id).where(works_at(account)).correlate(None)
    return true() if account.is_office else venue_id.in_(own)


@read_once()
def _spellings(account: Account) -> list[str]:
    return list(filter(account.manages_region, all_regions()))


def on_duty(night: SQLColumnExpression[date]) -> ColumnElement[bool]:
    """Select the assignments whose night this is. An extra or moved night is every host's."""
    regular = exists().where(
        Slot.venue_id == Assignment.venue_id,
        _weekday(Slot.starts_on) == _weekday(night),
        Slot.starts_on <= night,
        Slot.ends_on.is_(None) | (Slot.ends_on >= night),
    )
    named = Assignment.weekdays.contains(cast(_weekday(night), Text))
    return (Assignment.weekdays == "") | named | ~regular.correlate_except(Slot)


def _weekday(day: SQLColumnExpression[date]) -> ColumnElement[int]:
    return (cast(extract("dow", day), Integer) + 6) % 7  # SQL counts from Sunday


def assignments_of(account: Account) -> list[Assignment]:
    query = select(Assignment).join(Venue).where(Assignment.account_id == account.id)
    query = query.options(contains_eager(Assignment.venue))
    return list(db.session.scalars(query.order_by(Venue.name_key)))


def staff_of(venue: Venue) -> list[Account]:
    query = select(Account).join(Assignment).where(Assignment.venue_id == venue.id)
    return list(db.session.scalars(query.order_by(Account.role, Account.name)))


def live_covers(account: Account, now: datetime) -> list[Cover]:
    query = select(Cover).where(Cover.account_id == account.id, is_live(now))
    return list(db.session.scalars(query.order_by(Cover.night)))


def is_live(now: datetime) -> ColumnElement[bool]:
    """Select the covers that still hold. One lasts to the end of a game of several days."""
    ended_a_day = (
        select(FloorEvent.id)
        .join(Game)
        .where(
            Game.venue_id == Cover.venue_id,
            Game.date == Cover.night,
            FloorEvent.event["ends"].as_string() == "day",
            FloorEvent.at >= now - LONGEST_PAUSE - _time_to_report(),
        )
    )
    return (Cover.night >= _oldest_live_night(now)) | ended_a_day.exists()


def may_host(account: Account, venue: Venue, night: date, now: datetime) -> bool:
    if account.role != Role.HOST:
        return account.oversees(venue)
    return _assigned(account, venue) or any(
        (cover.venue_id, cover.night) == (venue.id, night) for cover in live_covers(account, now)
    )


def may_manage(account: Account, venue: Venue) -> bool:
    return account.oversees(venue) or (account.role == Role.MANAGER and _assigned(account, venue))


@operation
def assign_venues(
    by: Actor,
    account: Account,
    venues: Collection[Venue],
    nights: Mapping[Venue, Iterable[int]] | None = None,
    *,
    reason: str = "",
) -> None:
    """Set where someone works. A host keeps their weekdays at a venue that `nights` leaves out."""
    held = {each.venue: each for each in assignments_of(account)}
    before = sorted(each.label for each in held.values())
    for venue in held.keys() - set(venues):
        db.session.delete(held.pop(venue))
    for venue in venues:
        if venue not in held:
            held[venue] = Assignment(account=account, venue=venue, weekdays="")
            db.session.add(held[venue])
        days = (nights or {}).get(venue, held[venue].nights) if account.role == Role.HOST else ()
        held[venue].weekdays = "".join(map(str, sorted(set(days))))
    if before != (after := sorted(each.label for each in held.values())):
        account.version += 1
        audit.record(
            by, "changed the venues of", account, {"venues": (before, after)}, reason=reason
        )


@operation
def move_assignments(by: Actor, merged: Venue, kept: Venue) -> None:
    """Give `kept` the staff of `merged`. A host of both has the nights of both."""
    for account in staff_of(merged):
        nights = {each.venue: each.nights for each in assignments_of(account)}
        moved = nights.pop(merged)
        own = nights.get(kept, moved)
        nights[kept] = own and moved and own + moved
        assign_venues(by, account, nights.keys(), nights)


@operation
def assign_regions(by: Actor, account: Account, regions: Iterable[str]) -> None:
    """Set a regional manager's regions. One need not have a venue yet."""
    named = {name_key(each): region_named(checked_name(each, "regions")) for each in regions}
    if account.is_regional and not named:
        raise Refusal("Choose at least one region.", field="regions")
    kept = tuple(named[key] for key in sorted(named)) if account.is_regional else ()
    audit.change(by, "changed the regions of", account, {"regions": kept})


@operation
def add_cover(by: Actor, account: Account, venue: Venue, night: date) -> Cover:
    if account.role != Role.HOST or account.disabled:
        raise Refusal(f"{account.name} is not an active host.", field="account")
    covered = select(Cover.id).filter_by(account=account, venue=venue, night=night)
    own = select(Assignment.id).filter_by(account=account, venue=venue)
    if db.session.scalar(covered) or db.session.scalar(own.where(on_duty(literal(night)))):
        raise Refusal(
            f"{account.name} can already host at {venue.name} on {format_date(night)}.",
            field="account",
        )
    if night < max(venue.tonight(by.now) - _COVER_LINGERS, _oldest_live_night(by.now)):
        raise Refusal("That night is too long ago. Enter its result yourself.", field="night")
    cover = Cover(account=account, venue=venue, night=night)
    db.session.add(cover)
    audit.record(by, "gave cover to", account, {"cover": (None, _night(cover))})
    return cover


@operation
def remove_cover(by: Actor, cover: Cover) -> None:
    audit.record(by, "took cover from", cover.account, {"cover": (_night(cover), None)})
    db.session.delete(cover)


def _oldest_live_night(now: datetime) -> date:
    return the_league().today(now - _time_to_report())


def _time_to_report() -> timedelta:
    return timedelta(hours=the_league().correction_hours) + _COVER_LINGERS


def _night(cover: Cover) -> str:
    return f"{cover.venue.name}, {format_date(cover.night)}"


def _assigned(account: Account, venue: Venue) -> bool:
    query = select(Assignment.id).filter_by(account_id=account.id, venue_id=venue.id)
    return db.session.scalar(query) is not None
