"""A playoff's field, with the reason for each seat."""

from flask import Blueprint, render_template

from league.playoffs.eligibility import public_reason
from league.playoffs.finding import seeded_playoffs
from league.playoffs.models import Playoff
from league.playoffs.reasons import seat_reasons, standing_of
from league.seasons.groups import ungrouped_venues
from league.standings.boards import boards_of
from league.web.access import for_anyone
from league.web.paging import page_of
from league.web.public.asking import is_sought, sought
from scoring.explain import describe_playoffs
from venues.players.search import search_among
from venues.venue import Venue

blueprint = Blueprint("playoffs", __name__)

_SEATS = 100


@blueprint.get("/playoffs/<playoff:playoff>")
@for_anyone
def show(playoff: Playoff) -> str:
    venues = _venues(playoff)  # first, so that no seat has to fetch its own
    seats, passed_over = playoff.seats, playoff.passed_over
    if sought():
        names = {each.player_id: each.player.display_name for each in seats}
        names |= {each.player_id: each.player.display_name for each in passed_over}
        found = search_among(sought(), names)
        at = {venue.id for venue in venues if is_sought(venue.name)}
        seats = [
            seat
            for seat in seats
            if seat.player_id in found or any(each.venue_id in at for each in seat.qualifications)
        ]
        passed_over = [e for e in passed_over if e.player_id in found or e.venue_id in at]
    page = page_of(seats, _SEATS)
    return render_template(
        "public/playoff.html",
        playoff=playoff,
        season=playoff.season,
        venues=venues,
        page=page,
        reasons={seat: seat_reasons(seat) for seat in page.items},
        passed_over=[(each, standing_of(each), public_reason(each.why)) for each in passed_over],
        how=describe_playoffs(playoff.season.rules),
        others=[each for each in seeded_playoffs(playoff.season) if each is not playoff],
        q=sought(),
    )


def _venues(playoff: Playoff) -> list[Venue]:
    """Those whose standings feed it. A league with one board has none to list."""
    season = playoff.season
    played = {board.venue for board in boards_of(season)}
    members = playoff.group.venues if playoff.group else ungrouped_venues(season, archived_too=True)
    return [venue for venue in members if venue in played]
