"""A playoff's field, to post and to check players in from."""

from collections.abc import Sequence

from league.playoffs.models import Playoff
from league.playoffs.reasons import seat_reasons
from league.printing.sheet import Sheet, qr_code


def playoff_sheet(playoffs: Sequence[Playoff]) -> Sheet:
    """One season's playoffs, each from a new page."""
    season = playoffs[0].season
    title = f"{season.name} {playoffs[0].name if len(playoffs) == 1 else 'playoffs'}"
    fields = [(playoff, qr_code(f"/playoffs/{playoff.id}")) for playoff in playoffs]
    context = {"season": season, "fields": fields, "seat_reasons": seat_reasons}
    return Sheet(title, "print/playoff.html", context)
