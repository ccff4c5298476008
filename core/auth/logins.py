"""Logs staff in and out."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select

from core import throttle
from core.accounts import Account, Login
from core.auth import passwords, second_factor
from core.database import db, operation, transaction
from core.email_addresses import normalized_email
from core.refusal import Refusal
from core.tokens import digest, new_token

LOGIN_LASTS = timedelta(days=30)
CODE_WITHIN = timedelta(minutes=10)
_WINDOW = timedelta(minutes=15)
_WRONG = "That e-mail address and password do not match an active account."


def log_in(email: str, password: str, client: str, now: datetime) -> str:
    """Check the password, and return the token of a new login, which may await a code."""
    email = normalized_email(email)
    # Counted before the check, so that guesses sent all at once are limited too.
    tries = throttle.attempt(
        now,
        "tries",
        throttle.Limit(f"login {email} {client}", 5, _WINDOW),
        throttle.Limit(f"login {email}", 25, _WINDOW),
        throttle.Limit(f"login from {client}", 50, _WINDOW),
    )
    account = account_with_email(email)
    checked = account.password_hash if account else None
    if not passwords.matches(checked, password) or account is None:
        raise Refusal(_WRONG)
    with transaction():
        if account.disabled or account.password_hash != checked:
            raise Refusal(_WRONG)
        throttle.forgive(tries)
        return start_login(account, now)


def confirm_password(account: Account, password: str, now: datetime) -> None:
    """Refuse unless this is the account's password: a phone left on a table proves nothing."""
    tries = throttle.attempt(now, "tries", throttle.Limit(f"confirm {account.id}", 5, _WINDOW))
    if not passwords.matches(account.password_hash, password):
        raise Refusal("That is not your current password.", field="current")
    throttle.forgive(tries)


def complete_login(token: str, code: str, now: datetime) -> str:
    """Check the second-step code, and return the token of a full login in place of this one."""
    second_factor.spend_code(_account_awaiting_code(token, now), code, now)
    with transaction():
        account = _account_awaiting_code(token, now)
        log_out(token)
        return start_login(account, now, code_given=True)


@operation
def start_login(account: Account, now: datetime, *, code_given: bool = False) -> str:
    """Store a login and return its token. All start here, so none can skip the second factor."""
    db.session.execute(delete(Login).where(Login.expires_at <= now))
    token = new_token()
    awaits = not code_given and second_factor.is_on(account)
    ends = now + (CODE_WITHIN if awaits else LOGIN_LASTS)
    db.session.add(
        Login(digest=digest(token), account_id=account.id, expires_at=ends, awaits_code=awaits)
    )
    return token


def account_of(token: str, now: datetime, *, awaiting_code: bool = False) -> Account | None:
    return db.session.scalar(
        select(Account)
        .join(Login)
        .where(Login.digest == digest(token), Login.expires_at > now, ~Account.disabled)
        .where(Login.awaits_code == awaiting_code)
    )


@operation
def log_out(token: str) -> None:
    db.session.execute(delete(Login).filter_by(digest=digest(token)))


@operation
def end_logins(account: Account) -> None:
    db.session.execute(delete(Login).filter_by(account_id=account.id))


def account_with_email(email: str) -> Account | None:
    return db.session.scalar(select(Account).filter_by(email=email))


def _account_awaiting_code(token: str, now: datetime) -> Account:
    if account := account_of(token, now, awaiting_code=True):
        return account
    raise Refusal("That took too long. Start again with your password.")
