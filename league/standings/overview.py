"""Which of a season's many boards to put in front of a visitor, and in what order."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from sqlalchemy import case, select

from core.database import db
from league.seasons.coverage import all_seasons, covered_by, current_season, seasons_at
from league.seasons.models import Group, Season
from league.standings.boards import count_boards, main_boards_at, name_at, published
from league.standings.models import Board
from venues.venue import Venue, venue_names


class VenueBoard(NamedTuple):
    """With no record of the venue or the board: a page shows only a few of those listed."""

    group: Group | None
    slug: str  # the venue's
    name: str
    board_id: int | None  # none before the venue's first result


def latest_boards(today: date, venue: Venue) -> tuple[Season | None, list[Board]]:
    """The current season's boards or, until it has a result, those of the latest that does."""
    seasons = list(_by_interest(today, venue))
    for season in seasons:
        if boards := main_boards_at(season, venue):
            return season, boards
    return next(iter(seasons), None), []


def latest_with_boards(today: date) -> Season | None:
    """As `latest_boards` chooses, for the whole league."""
    seasons = list(_by_interest(today, None))
    return next(filter(count_boards, seasons), next(iter(seasons), None))


def featured(season: Season, busy: Collection[Venue], limit: int) -> list[Board]:
    """The whole league's board, then those of the `busy` venues in their order, then the rest."""
    order = {venue.id: position for position, venue in enumerate(dict.fromkeys(busy))}
    query = published(season).with_only_columns(Board.id).outerjoin(Venue)
    interest = [case(order, value=Board.venue_id, else_=len(order))] if order else []
    listing = Board.extra, Venue.name_key.nulls_first(), Board.weekday, Board.slug
    first = query.order_by(Board.kind != "league", *interest, *listing).limit(limit)
    ids = db.session.scalars(first).all()
    boards = db.session.scalars(select(Board).where(Board.id.in_(ids)))
    return sorted(boards, key=lambda board: ids.index(board.id))


def venue_boards(season: Season) -> list[VenueBoard]:
    """Every venue's own boards, by group. An archived venue is listed only if it has one."""
    if season.rules.season.boards == "league":
        return []
    groups, members = {group.id: group for group in season.groups}, season.members
    # Not joined to the venues: no index leads from one to its boards.
    query = published(season).with_only_columns(Board.venue_id, Board.id, Board.weekday)
    own = defaultdict[int | None, list[tuple[int | None, int | None]]](list)
    for at, number, day in db.session.execute(query.order_by(Board.weekday)).all():
        own[at].append((number, day))
    listed, closed = defaultdict[Group | None, list[VenueBoard]](list), season.closed
    for venue in venue_names(covered_by(season), archived_too=True):
        member = members.get(venue.id)
        group = groups.get(member.group_id or 0) if member else None
        over = venue.archived or closed or (member and member.closed_mark is not None)
        for board, weekday in own[venue.id] or ([] if over else [(None, None)]):
            listed[group].append(VenueBoard(group, venue.slug, name_at(venue.name, weekday), board))
    order = sorted(listed, key=lambda group: (not group, group.name if group else ""))
    return [each for group in order for each in listed[group]]


def _by_interest(today: date, venue: Venue | None) -> Iterator[Season]:
    if current := current_season(today, venue):
        others = sorted(seasons_at(venue) if venue else all_seasons(), key=lambda each: each.side)
        yield from dict.fromkeys([current, *others])
