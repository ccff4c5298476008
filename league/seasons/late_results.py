"""Results that a closed season does not count, because they were saved after its close."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from core.database import db
from league.seasons.coverage import all_seasons, covers
from league.seasons.models import Membership, Season
from venues.calendar.models import Game
from venues.results.models import Revision


@dataclass(frozen=True)
class LateResults:
    season: Season
    games: int
    last_saved: datetime


def late_results(season: Season | None = None) -> list[LateResults]:
    """For each closed season that has any, or for one."""
    earlier = aliased(Revision)
    counted = select(earlier.id).where(
        earlier.game_id == Game.id,
        earlier.id <= Season.closed_mark,
        earlier.superseded_by > Season.closed_mark,
        ~earlier.void,
    )
    member = select(Membership.id).where(
        Membership.season_id == Season.id, Membership.venue_id == Game.venue_id
    )
    query = (
        select(Season.id, func.count(), func.max(Revision.saved_at))
        .join(Revision, Revision.id > Season.closed_mark)
        .join(Game, Game.id == Revision.game_id)
        .where(
            Revision.superseded_by.is_(None),
            Game.date.between(Season.starts_on, Season.ends_on),
            Season.all_venues | member.exists(),
            ~Revision.void | counted.exists(),  # saved late and then voided is no change
        )
        .group_by(Season.id)
    )
    rows = db.session.execute(query.where(Season.id == season.id) if season else query)
    found = {number: (games, saved) for number, games, saved in rows}
    return [LateResults(each, *found[each.id]) for each in all_seasons() if each.id in found]


def closed_seasons_of(games: Iterable[Game]) -> dict[Game, list[Season]]:
    """The closed seasons that each game would have counted in."""
    closed = [season for season in all_seasons() if season.closed]
    return {
        game: [s for s in closed if s.starts_on <= game.date <= s.ends_on and covers(s, game.venue)]
        for game in games
    }
