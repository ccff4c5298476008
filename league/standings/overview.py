"""Which of a season's many boards to put in front of a visitor, and in what order."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from league.seasons.coverage import all_seasons, current_season, seasons_at, venues_in
from league.seasons.models import Group, Season
from league.standings.boards import board_name, boards_of, main_boards_at
from league.standings.models import Board
from venues.venue import Venue


@dataclass(frozen=True)
class VenueBoard:
    group: Group | None
    venue: Venue
    name: str
    board: Board | None  # none before the venue's first result


def latest_boards(today: date, venue: Venue | None = None) -> tuple[Season | None, list[Board]]:
    """The current season's boards or, until it has a result, those of the latest that does."""
    current = current_season(today, venue)
    if current is None:
        return None, []
    others = sorted(seasons_at(venue) if venue else all_seasons(), key=lambda each: each.side)
    for season in dict.fromkeys([current, *others]):
        if boards := main_boards_at(season, venue) if venue else boards_of(season):
            return season, boards
    return current, []


def featured(boards: list[Board], busy: Collection[Venue], limit: int) -> list[Board]:
    """The whole league's board, then those of the `busy` venues in their order, then the rest."""
    order = {venue.id: position for position, venue in enumerate(dict.fromkeys(busy))}

    def interest(board: Board) -> tuple[bool, int]:
        return board.kind != "league", order.get(board.venue_id or 0, len(order))

    return sorted(boards, key=interest)[:limit]


def venue_boards(season: Season, boards: list[Board]) -> list[VenueBoard]:
    """Every venue's own boards, by group. An archived venue is listed only if it has one."""
    if season.rules.season.boards == "league":
        return []
    own: defaultdict[Venue | None, list[Board | None]] = defaultdict(list)
    for board in boards:
        own[board.venue].append(board)
    groups = {group.id: group for group in season.groups}
    group_of = {each.venue_id: groups.get(each.group_id or 0) for each in season.members.values()}
    listed = [
        VenueBoard(
            group_of.get(venue.id), venue, board_name(season, board) if board else venue.name, board
        )
        for venue in venues_in(season, archived_too=True)
        for board in own[venue] or ([] if venue.archived or season.closed_for(venue) else [None])
    ]
    return sorted(listed, key=lambda each: (not each.group, each.group.name if each.group else ""))
