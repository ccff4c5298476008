"""Telling a field of a change."""

from core.audit import Actor
from league.playoffs.models import Flight


def tell_of_flight(by: Actor, flight: Flight, change: str) -> None:
    """`change` is "added", "moved", "cancelled" or "put back"."""
