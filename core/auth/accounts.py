"""Adds, edits and disables staff accounts, and sets their passwords."""

from sqlalchemy import select

from core import audit
from core.accounts import Account
from core.audit import Actor
from core.auth import links, logins, second_factor
from core.auth.passwords import PasswordHash
from core.database import db, operation, transaction
from core.email_addresses import checked_email
from core.names import checked_name
from core.refusal import Refusal
from core.roles import Role


@operation
def add_account(by: Actor, *, name: str, email: str, role: Role, phone: str = "") -> Account:
    account = Account(
        name=checked_name(name), email=_unused_email(by, email), role=role, phone=phone
    )
    audit.add(by, account, role=role)
    return account


@operation
def edit_account(by: Actor, account: Account, *, name: str, email: str, role: Role) -> None:
    if role != Role.OFFICE:
        _check_not_last_office(account, field="role")
    values = {"name": checked_name(name), "email": _unused_email(by, email, account), "role": role}
    former = account.email
    audit.change(by, "edited", account, values | ({} if role == Role.REGIONAL else {"regions": ()}))
    if account.email != former:
        _revoke_former_email(by, account)


@operation
def set_disabled(by: Actor, account: Account, disabled: bool) -> None:
    if disabled:
        _check_not_last_office(account)
        logins.end_logins(account)
        links.end_links(account)
    audit.change(by, "disabled" if disabled else "enabled", account, {"disabled": disabled})


@operation
def set_password(by: Actor, account: Account, password_hash: PasswordHash) -> None:
    """Store the password, and end every login and link that the account has."""
    account.password_hash = password_hash
    logins.end_logins(account)
    links.end_links(account)
    audit.record(by, "set the password of", account)


def use_password_link(by: Actor, token: str, password_hash: PasswordHash, code: str = "") -> str:
    """Set the password, and return the token of a new login.

    With two-step login the link alone changes nothing, since a mailbox can be broken into.
    """
    account = _link_holder(by, token)
    if needs_code := second_factor.is_on(account):
        second_factor.spend_code(account, code, by.now)
    with transaction():
        account = _link_holder(by, token)
        set_password(Actor(by.now, account), account, password_hash)
        return logins.start_login(account, by.now, code_given=needs_code)


def _revoke_former_email(by: Actor, account: Account) -> None:
    """End the account's logins and links, and clear its password unless it made the change.

    A mistyped address may be a stranger's, and they may have used its invitation.
    """
    logins.end_logins(account)
    links.end_links(account)
    if account.password_hash and account is not by.account:
        _check_not_last_office(account, field="email")
        account.password_hash = None
        audit.record(by, "cleared the password of", account)


def _link_holder(by: Actor, token: str) -> Account:
    account = links.account_for_link(token, by.now)
    if account is None:
        raise Refusal("This link has been used or has expired. Ask the office for a new one.")
    return account


def _unused_email(by: Actor, email: str, owner: Account | None = None) -> str:
    email = checked_email(email, stored=owner.email if owner else None)
    holder = logins.account_with_email(email)
    if holder and holder is not owner:
        if by.is_office:
            raise Refusal(f"{holder.name} already logs in with {email}.", field="email")
        raise Refusal(f"Someone already logs in with {email}. Ask the office.", field="email")
    return email


def _check_not_last_office(leaving: Account, field: str | None = None) -> None:
    others = select(Account.id).where(
        Account.role == Role.OFFICE,
        Account.id != leaving.id,
        Account.password_hash.is_not(None),
        ~Account.disabled,
    )
    if leaving.is_office and db.session.scalar(others.limit(1)) is None:
        raise Refusal(
            "This is the only office account that can log in. Invite another one first.",
            field=field,
        )
