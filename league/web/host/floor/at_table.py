"""For the pages that work at one table at a time."""

from collections.abc import Collection

from flask import request

from core.refusal import Refusal
from venues.floor.state import Floor
from venues.players.records import players_by_number


def asked_table(floor: Floor, done: Collection[int] = ()) -> int:
    """If none is asked for, or it has broken since, the first that is not done."""
    tables, asked = list(floor.tables), request.args.get("table", type=int)
    if asked in tables:
        return asked
    if asked is not None and request.method == "POST":
        raise Refusal(f"Nobody is at table {asked} any more.")
    return next((table for table in tables if table not in done), tables[0])


def names_of(players: Collection[int]) -> dict[int, str]:
    return {number: player.kept.name for number, player in players_by_number(players).items()}
