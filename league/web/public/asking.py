"""What a visitor asked for, and when."""

from collections.abc import Sequence
from datetime import date

from flask import request

from core import clock
from core.names import LONGEST_NAME, search_key, tidy
from core.profile import the_league
from league.standings.reading import Row
from venues.players.search import search_among
from venues.venue import Venue


def today(venue: Venue | None = None) -> date:
    return venue.tonight(clock.now()) if venue else the_league().today(clock.now())


def sought() -> str:
    return tidy(request.args.get("q", ""))[:LONGEST_NAME]


def is_sought(*texts: str) -> bool:
    """Whether the search, if there is one, is part of any of these."""
    typed = search_key(sought())
    return not sought() or (bool(typed) and any(typed in search_key(text) for text in texts))


def rows_sought(rows: Sequence[Row]) -> Sequence[Row]:
    """Each keeps its rank."""
    if not sought():
        return rows
    found = search_among(sought(), {row.number: row.display_name for row in rows})
    return [row for row in rows if row.number in found]
