"""Which playoffs a season has, and what belongs to each."""

from sqlalchemy import select

from core.database import db
from league.playoffs.models import Flight, Playoff
from league.seasons.coverage import venues_in
from league.seasons.models import Group, Season
from venues.calendar.games import has_result
from venues.calendar.models import Game
from venues.venue import Venue


def playoffs_of(season: Season) -> list[Playoff]:
    """Seeded or not, stage by stage."""
    found = db.session.scalars(select(Playoff).filter_by(season_id=season.id))
    return sorted(found, key=lambda each: (each.stage, each.group is None, each.name, each.id))


def first_stage(season: Season) -> dict[Group | None, Playoff]:
    """Those that the standings feed. The ungrouped venues' is under None."""
    return {playoff.group: playoff for playoff in playoffs_of(season) if playoff.stage == 1}


def seeded_playoffs(season: Season) -> list[Playoff]:
    """For the office and the command line: the public may not have been told of them yet."""
    return [playoff for playoff in playoffs_of(season) if playoff.seeded_at and playoff.seats]


def group_at(season: Season, venue: Venue | None) -> Group | None:
    """A league with one board has one playoff, however its venues are grouped."""
    member = season.membership(venue) if venue else None
    return member.group if member and season.rules.season.boards != "league" else None


def playoff_for(season: Season, venue: Venue | None) -> Playoff | None:
    """The one that a venue's boards feed or, with no venue, the league's one board."""
    group = group_at(season, venue)
    query = select(Playoff).filter_by(season_id=season.id, stage=1, group_id=group and group.id)
    return db.session.scalar(query)


def venues_by_group(season: Season) -> dict[Group | None, list[Venue]]:
    """Archived ones too, because their standings still earn seats."""
    grouped: dict[Group | None, list[Venue]] = {}
    for venue in venues_in(season, archived_too=True):
        grouped.setdefault(group_at(season, venue), []).append(venue)
    return grouped


def flight_of(game: Game) -> Flight | None:
    return db.session.scalar(select(Flight).filter_by(game_id=game.id)) if game.playoff else None


def is_played(playoff: Playoff) -> bool:
    games = [flight.game for flight in playoff.flights if not flight.game.cancelled]
    return bool(games) and all(map(has_result, games))
