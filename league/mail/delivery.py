"""Hands the outbox to the mail server."""

from datetime import datetime


def deliver(now: datetime) -> int:
    """Returns how many were sent. Call it outside any operation: it waits on the network."""
    return 0
