"""Invited players whom someone has to ring."""

from core.accounts.models import Account
from league.playoffs.models import Seat


def calls_for(account: Account) -> list[Seat]:
    return []
