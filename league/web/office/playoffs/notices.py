"""What the playoffs need of the office, for its to-do page."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta

from flask import url_for
from sqlalchemy import select

from core.database import db
from core.profile import the_league
from league.playoffs.changes import late_changes
from league.playoffs.models import Flight, Playoff
from league.playoffs.summaries import Summary, summaries
from league.seasons.late_results import late_results
from league.seasons.models import Season
from league.web.office.notices import Notice
from scoring.numbers import counted
from venues.calendar.models import Game

_DATE_NEEDED = timedelta(weeks=3)  # before the season's last day
_FORGOTTEN = timedelta(weeks=13)  # after it, unless a flight is still to come


def playoff_notices(now: datetime) -> list[Notice]:
    """Projecting a field and rescoring a season are slow, so each is done only if it can matter."""
    today = the_league().today(now)
    coming = Playoff.flights.any(Flight.game.has(Game.date >= today))
    live = (Season.ends_on >= today - _FORGOTTEN) & (Season.starts_on <= today)
    query = select(Season).where(Season.id.in_(select(Playoff.season_id).where(coming)) | live)
    sized = select(Playoff.season_id).where(
        Playoff.stage == 1,
        Playoff.seeded_at.is_(None),
        Playoff.flights.any(Flight.game.has(Game.capacity.is_not(None))),
    )
    with_rooms, late = set(db.session.scalars(sized)), {each.season for each in late_results()}
    notices: list[Notice] = []
    for season in db.session.scalars(query.order_by(Season.ends_on, Season.id)).all():
        found = summaries(season, now, project=season.id in with_rooms)
        notices += _of_season(season, [each for each in found if each.state != "played"], today)
        if season in late and any(each.state in ("review", "announced") for each in found):
            notices += _would_change(season, today)
    return notices


def _of_season(season: Season, found: Sequence[Summary], today: date) -> Iterator[Notice]:
    def notice(
        some: Sequence[Summary], one: str, many: str, label: str, page: str = "pages"
    ) -> Notice:
        if len(some) > 1:
            url = url_for("office.playoffs.pages.index", _anchor=f"season-{season.id}")
            return Notice(f"{len(some)} playoffs of {season.name} {many}.", url, "See playoffs")
        playoff = some[0].playoff
        url = url_for(f"office.playoffs.{page}.show", playoff=playoff)
        return Notice(f"{playoff.name} of {season.name} {one}.", url, label)

    if the_league().review_field and (some := [s for s in found if s.state == "review"]):
        yield notice(some, "awaits your review", "await your review", "Review the field")
    if some := [each for each in found if each.kept]:
        players = counted(sum(each.kept for each in some), "player")
        whom = f"{players} invited before a correction, and no longer qualified"
        yield notice(some, f"has {whom}", f"have {whom}", "Strike or leave")
    if some := [each for each in found if each.too_many]:
        size = f"{some[0].seats:,} seats, with room for {some[0].playoff.capacity:,}"
        yield notice(some, f"has {size}", "outgrow their rooms", "Make room", "plan")
    if some := [each for each in found if _needs_a_date(each, today)]:
        yield notice(some, "has no date", "have no date", "Set a date", "plan")


def _needs_a_date(summary: Summary, today: date) -> bool:
    if summary.games or not summary.fed or summary.state in ("waiting", "empty"):
        return False
    return summary.playoff.season.ends_on - today <= _DATE_NEEDED


def _would_change(season: Season, today: date) -> Iterator[Notice]:
    if changes := late_changes(season, today):
        fields = (
            f"the field of {changes[0].name}" if len(changes) == 1 else f"{len(changes)} fields"
        )
        yield Notice(
            f"Results saved since {season.name} closed would change {fields}.",
            url_for("office.seasons.closing.reopen", season=season),
            "See what changes",
        )
