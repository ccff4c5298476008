"""Preserves each account's password, two-step login, role, regions and venues through a restore."""

from collections.abc import Sequence
from datetime import date
from typing import get_args

from pydantic import BaseModel
from sqlalchemy import delete, select

from core import audit
from core.accounts import Account, RecoveryCode, SecondFactor
from core.audit import Actor
from core.auth.logins import account_with_email
from core.auth.second_factor import factor_of
from core.database import db
from core.roles import Role
from league.office.backups.later_changes import LaterChanges, RecordChanges
from league.services.mail.staff_choices import StaffTopic, set_staff_choice, staff_wants
from venues.staff import Cover, assign_venues, assigned_venues, assignments_of, remove_cover
from venues.venue import Venue


class AccountState(BaseModel):
    """An account before the restore, matched by e-mail because its id may differ in the backup."""

    id: int
    former_emails: list[str]
    changed: bool  # if not, it has at most used a two-step code
    name: str
    email: str
    role: str
    regions: tuple[str, ...] = ()
    disabled: bool
    password_hash: str | None
    secret: str | None
    last_step: int
    recovery_codes: list[str]
    venues: list[int] | None  # none if they have not changed
    nights: dict[int, list[int]] = {}  # a host's weekdays, by venue
    known_venues: list[int]  # of any other, nothing can be said
    covers: list[tuple[int, date]] | None
    mail: dict[str, bool] = {}  # whether they want each topic that they have chosen since


def capture_accounts(changes: LaterChanges, pending: Sequence[AccountState]) -> list[AccountState]:
    accounts, changed = db.session.scalars(select(Account)).all(), changes.of(Account)
    factors = {each.account_id: each for each in db.session.scalars(select(SecondFactor))}
    emails = {account.email for account in accounts}
    noted = [
        _capture(account, changed.get(account.id), factors.get(account.id))
        for account in accounts
        if account.id in changed or account.id in factors
    ]
    return [*noted, *(state for state in pending if state.email not in emails)]


def reapply_accounts(by: Actor, states: Sequence[AccountState]) -> list[AccountState]:
    """Apply these states to the restored accounts, and return those that the backup lacks."""
    accounts, absent = list(db.session.scalars(select(Account))), []
    pairs = _paired(states, accounts)
    for state in states:
        if state.email not in pairs:
            absent.append(state)
        elif state.changed:
            _reapply(by, state, pairs[state.email])
        elif (factor := factor_of(pairs[state.email])) and factor.secret == state.secret:
            factor.last_step = max(factor.last_step, state.last_step)
    if not any(map(_runs_the_league, accounts)):  # its office has all been replaced since
        for state in list(filter(_runs_the_league, absent)):
            if not account_with_email(state.email):
                account = Account(name=state.name, email=state.email, role=state.role)
                audit.add(by, account, role=state.role)
                _reapply(by, state, account)
                absent.remove(state)
    return absent


def _capture(
    account: Account, changed: RecordChanges | None, factor: SecondFactor | None
) -> AccountState:
    former = changed.former if changed else {}
    codes = select(RecoveryCode.digest).filter_by(account_id=account.id)
    covers = [(cover.venue_id, cover.night) for cover in _covers_of(account)]
    moved = "venues" in former
    return AccountState(
        id=account.id,
        former_emails=[str(each) for each in former.get("email", ())],
        changed=changed is not None,
        name=account.name,
        email=account.email,
        role=account.role,
        regions=account.regions,
        disabled=account.disabled,
        password_hash=account.password_hash,
        secret=factor.secret if factor else None,
        last_step=factor.last_step if factor else 0,
        recovery_codes=list(db.session.scalars(codes)),
        venues=[venue.id for venue in assigned_venues(account)] if moved else None,
        nights={each.venue_id: each.nights for each in assignments_of(account)} if moved else {},
        known_venues=list(db.session.scalars(select(Venue.id))) if moved else [],
        covers=covers if "cover" in former else None,
        mail={each: staff_wants(account, each) for each in get_args(StaffTopic) if each in former},
    )


def _paired(states: Sequence[AccountState], accounts: Sequence[Account]) -> dict[str, Account]:
    """Match states to restored accounts, keyed by the e-mail that each logs in with today."""
    by_id, pairs = {account.id: account for account in accounts}, {}
    for state in states:
        account = by_id.get(state.id)
        if account and account.email in (state.email, *state.former_emails):
            pairs[state.email] = by_id.pop(state.id)
    by_email = {account.email: account for account in by_id.values()}
    for state in states:
        for email in (state.email, *state.former_emails):
            if state.email not in pairs and email in by_email:
                pairs[state.email] = by_email.pop(email)
    return pairs


def _reapply(by: Actor, state: AccountState, account: Account) -> None:
    # Where another has its address here, the office must sort the two out.
    taken = account_with_email(state.email) not in (None, account)
    values = {"name": state.name, "email": account.email if taken else state.email}
    audit.change(by, "edited", account, values | {"role": state.role, "regions": state.regions})
    disabled = state.disabled or taken
    audit.change(by, "disabled" if disabled else "enabled", account, {"disabled": disabled})
    factor = factor_of(account)
    if (account.password_hash, factor and factor.secret) != (state.password_hash, state.secret):
        audit.record(by, "kept the latest password and two-step login of", account)
    account.password_hash = state.password_hash
    for model in (SecondFactor, RecoveryCode):
        db.session.execute(delete(model).filter_by(account_id=account.id))
    if state.secret:
        mine = {"account_id": account.id}
        db.session.add(SecondFactor(secret=state.secret, last_step=state.last_step, **mine))
        db.session.add_all(RecoveryCode(digest=code, **mine) for code in state.recovery_codes)
    if state.venues is not None:
        unknown = [each for each in assigned_venues(account) if each.id not in state.known_venues]
        kept = db.session.scalars(select(Venue).where(Venue.id.in_(state.venues))).all()
        nights = {venue: state.nights.get(venue.id, ()) for venue in kept}
        assign_venues(by, account, [*unknown, *kept], nights)
    for topic, wanted in state.mail.items():
        set_staff_choice(by, account, topic, wanted)
    for cover in _covers_of(account):
        if state.covers is not None and (cover.venue_id, cover.night) not in state.covers:
            remove_cover(by, cover)


def _runs_the_league(account: Account | AccountState) -> bool:
    return account.role == Role.OFFICE and bool(account.password_hash) and not account.disabled


def _covers_of(account: Account) -> Sequence[Cover]:
    return db.session.scalars(select(Cover).filter_by(account_id=account.id)).all()
