"""Two-step login: a code from an authenticator app (TOTP), or one of a few recovery codes."""

import secrets
from datetime import datetime, timedelta

import pyotp
from pyotp.utils import strings_equal
from sqlalchemy import delete, func, select

from core import audit, throttle
from core.accounts import Account, Login, RecoveryCode, SecondFactor
from core.audit import Actor
from core.database import db, operation, transaction
from core.refusal import Refusal
from core.tokens import digest

_RECOVERY_CODES = 10
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that reads as another on paper
_GROUPS, _IN_A_GROUP = 3, 4


def new_secret() -> str:
    return pyotp.random_base32()


def provisioning_uri(secret: str, account: Account, league: str) -> str:
    """Return the URI for the QR code. Apps split its label at a colon, so colons are removed."""
    app = pyotp.TOTP(secret, name=account.email, issuer=league.replace(":", " "))
    return app.provisioning_uri()


def factor_of(account: Account) -> SecondFactor | None:
    return db.session.scalar(select(SecondFactor).filter_by(account_id=account.id))


def is_on(account: Account) -> bool:
    return factor_of(account) is not None


def recovery_codes_left(account: Account) -> int:
    query = select(func.count(RecoveryCode.id)).filter_by(account_id=account.id)
    return db.session.scalar(query) or 0


@operation
def turn_on(by: Actor, account: Account, secret: str, code: str) -> list[str]:
    """Turn on two-step login, end every login, and return new recovery codes.

    The code proves that the app has the secret.
    """
    if is_on(account):
        raise Refusal("Two-step login is on already.")
    step = _step_of(secret, _normalized(code), by.now)
    if step is None:
        raise Refusal(
            "That is not the code for this QR code. Scan it again, "
            "and check that your phone sets its clock automatically.",
            field="code",
        )
    db.session.add(SecondFactor(account_id=account.id, secret=secret, last_step=step))
    db.session.execute(delete(Login).filter_by(account_id=account.id))
    audit.record(by, "turned on two-step login for", account)
    return _replace_recovery_codes(account)


@operation
def renew_recovery_codes(by: Actor, account: Account) -> list[str]:
    _check_on(account)
    audit.record(by, "made new recovery codes for", account)
    return _replace_recovery_codes(account)


@operation
def turn_off(by: Actor, account: Account) -> None:
    """Turn off two-step login and end every login, because a lost phone may hold one."""
    _check_on(account)
    for model in (SecondFactor, RecoveryCode, Login):
        db.session.execute(delete(model).filter_by(account_id=account.id))
    audit.record(by, "turned off two-step login for", account)


@operation
def clear_for_another(by: Actor, account: Account) -> None:
    """Turn off two-step login for someone else, who has lost both phone and codes."""
    if by.account and by.account.id == account.id:
        raise Refusal("Turn off your own two-step login under My account.")
    turn_off(by, account)


def spend_code(account: Account, code: str, now: datetime) -> None:
    """Refuse unless the code is right and unused. Call it outside any transaction.

    A refusal would roll an outer transaction back, and the count of wrong tries with it.
    """
    code = _normalized(code)
    recovering = len(code) == _GROUPS * _IN_A_GROUP
    # Counted apart, so that someone guessing at the app's codes cannot shut the owner out.
    # The secret is in the key, so that a factor set up anew starts with a clean count.
    factor = _check_on(account)
    key = f"{'recovery' if recovering else 'app'} code {factor.secret}"
    tries = throttle.attempt(
        now,
        "wrong codes",
        throttle.Limit(f"today's {key}", 20, timedelta(days=1)),
        throttle.Limit(key, 5, timedelta(minutes=15)),
    )
    with transaction():
        if recovering:
            _spend_recovery_code(account, code, now)
        else:
            _spend_app_code(_check_on(account), code, now)
        throttle.forgive(tries)


def _spend_app_code(factor: SecondFactor, code: str, now: datetime) -> None:
    step = _step_of(factor.secret, code, now)
    if step is None:
        raise Refusal("That is not the code that your app shows now.", field="code")
    if step <= factor.last_step:
        raise Refusal("That code has been used. Wait for your app's next one.", field="code")
    factor.last_step = step


def _spend_recovery_code(account: Account, code: str, now: datetime) -> None:
    query = select(RecoveryCode).filter_by(account_id=account.id, digest=digest(code))
    found = db.session.scalar(query)
    if found is None:
        raise Refusal("That is not one of your unused recovery codes.", field="code")
    db.session.delete(found)
    audit.record(Actor(now, account), "used a recovery code of", account)


def _step_of(secret: str, code: str, now: datetime) -> int | None:
    """Find the half minute that the code is for. One either side allows for delay and drift."""
    app = pyotp.TOTP(secret)
    current = app.timecode(now)
    steps = (current + 1, current, current - 1)
    return next((step for step in steps if strings_equal(code, app.generate_otp(step))), None)


def _replace_recovery_codes(account: Account) -> list[str]:
    db.session.execute(delete(RecoveryCode).filter_by(account_id=account.id))
    codes = ["-".join(_group() for _ in range(_GROUPS)) for _ in range(_RECOVERY_CODES)]
    db.session.add_all(
        RecoveryCode(account_id=account.id, digest=digest(_normalized(code))) for code in codes
    )
    return codes


def _group() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_IN_A_GROUP))


def _normalized(code: str) -> str:
    return "".join(letter for letter in code.lower() if letter.isalnum())


def _check_on(account: Account) -> SecondFactor:
    if factor := factor_of(account):
        return factor
    raise Refusal(f"Two-step login is not on for {account.name}.")
