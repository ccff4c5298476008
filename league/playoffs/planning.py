"""Keeps a playoff for each of a season's groups, so that the office can plan it all season."""

from core.database import db, operation
from league.playoffs.finding import first_stage, venues_by_group
from league.playoffs.models import Playoff
from league.playoffs.naming import retitle_games
from league.seasons.models import Group, Season
from league.standings.boards import boards_of


def playoff_name(group: Group | None, *, alone: bool) -> str:
    if group:
        return f"{group.name} championship"
    return "League championship" if alone else "Other venues' championship"


def is_planned(playoff: Playoff) -> bool:
    """Whether removing it would lose the office's work, or break a promise to a player."""
    return bool(playoff.flights or playoff.rulings or playoff.invited)


@operation
def plan_playoffs(season: Season) -> None:
    """Running it again changes nothing. One that lost its venues stays, if it is planned."""
    db.session.flush()
    wanted, existing = _wanted(season), first_stage(season)
    for group in wanted:
        playoff = existing.pop(group, None) or Playoff(season=season, group=group)
        if not playoff.named:
            playoff.name = playoff_name(group, alone=len(wanted) == 1)
        db.session.add(playoff)
        retitle_games(playoff)
    for playoff in existing.values():
        if not is_planned(playoff):
            db.session.delete(playoff)


def _wanted(season: Season) -> list[Group | None]:
    if not season.rules.playoffs.seats_anyone:
        return []
    if season.rules.season.boards == "league" or not season.groups:
        return [None]
    played = {board.venue for board in boards_of(season)}
    others = venues_by_group(season).get(None, [])
    needed = any(venue in played or not venue.archived for venue in others)
    return [*season.groups, None] if needed else [*season.groups]
