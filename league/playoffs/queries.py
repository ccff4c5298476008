"""Queries for a season's playoffs, the venues that feed them and the seats that they hold."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import QueryableAttribute, joinedload, selectinload

from core.database import db
from core.transaction_cache import read_once
from league.playoffs.models import Answer, Flight, Playoff, PlayoffKey, Qualification, Seat
from league.seasons.coverage import covered_by, venues_in
from league.seasons.models import Group, Season
from league.standings.models import Board
from league.standings.scoring_terms import ScoringTerms
from scoring.boards import LEAGUE, Area
from scoring.rules import MAIN, Rules
from venues.game import Game
from venues.results.models import Placing, Revision
from venues.results.revisions import HAS_RESULT, stood_at
from venues.venue import Venue, all_venues

LAPSES_AFTER = timedelta(weeks=13)  # after its season, a playoff with no date is not to come

_GOES_AHEAD = Flight.game.has(~Game.cancelled)
_AWAITS_RESULT = Flight.game.has(~Game.cancelled & ~HAS_RESULT)
PLAYED = Playoff.flights.any(_GOES_AHEAD) & ~Playoff.flights.any(_AWAITS_RESULT)
HELD = Seat.answer.in_((Answer.OPEN, Answer.ACCEPTED))
_KEPT = select(Qualification.seat_id).where(Qualification.reason == "kept")  # seldom any
UNDECIDED = HELD & Seat.id.in_(_KEPT) & ~Seat.left_standing


def playoffs_of(season: Season, *loading: QueryableAttribute[Any]) -> list[Playoff]:
    """List a season's playoffs by stage, eagerly loading the relationships in `loading`."""
    related = joinedload(Playoff.group), joinedload(Playoff.venue), *map(selectinload, loading)
    query = select(Playoff).filter_by(season_id=season.id).options(*related)
    return sort_playoffs(db.session.scalars(query))


def sort_playoffs(playoffs: Iterable[Playoff]) -> list[Playoff]:
    """Sort by stage, then by series in the rules' order, and then by name."""

    def order(each: Playoff) -> tuple[int, int, bool, str, int]:
        series = [*each.season.rules.series, each.series].index(each.series)
        return each.stage, series, each.key.where is None, each.name, each.id

    return sorted(playoffs, key=order)


def ruled_playoffs(season: Season, *loading: QueryableAttribute[Any]) -> dict[PlayoffKey, Playoff]:
    """Map each key to the playoff that the rules define, leaving out stages added by hand."""
    return {each.key: each for each in playoffs_of(season, *loading) if not each.by_hand}


def first_stage(season: Season, *loading: QueryableAttribute[Any]) -> list[Playoff]:
    """List the playoffs that the close seeds."""
    return [each for each in playoffs_of(season, *loading) if each.stage == 1]


def seeded_playoffs(season: Season) -> list[Playoff]:
    """List the playoffs that have seats. Some may be unannounced, so it is not for the public."""
    seated = set(
        db.session.scalars(
            select(Playoff.id).filter_by(season_id=season.id).where(Playoff.seats.any())
        )
    )
    return [each for each in playoffs_of(season) if each.seeded_at and each.id in seated]


def group_at(season: Season, venue: Venue | None) -> Group | None:
    """Return the group with which a venue's standings close. A league with one board has none."""
    member = season.members.get(venue.id) if venue else None
    if member is None or member.group_id is None or season.rules.season.boards == "league":
        return None
    return db.session.get_one(Group, member.group_id)


def playoff_for(season: Season, venue: Venue | None, series: str | None = None) -> Playoff | None:
    """Return a venue's playoff in a series, or in the first. With no venue, it is the league's."""
    rules = season.rules
    if series is None:
        series = next((key for key in rules.series if rules.stage_of(key) == 1), MAIN)
    scope = rules.scope_of(series)
    if venue is None and (scope == "venue" or (scope == "group" and season.groups)):
        return None
    member = season.members.get(venue.id) if venue and scope == "group" else None
    own = venue.id if venue and scope == "venue" else None
    return _playoff(season.id, series, member.group_id if member else None, own)


@read_once(Playoff)
def _playoff(season: int, series: str, group: int | None, venue: int | None) -> Playoff | None:
    key = {"season_id": season, "series": series, "group_id": group, "venue_id": venue}
    query = select(Playoff).filter_by(**key)
    loaded = query.options(joinedload(Playoff.group), joinedload(Playoff.flights))
    return db.session.scalars(loaded).unique().first()


def playoff_of(season: Season, board: Board, series: str) -> Playoff | None:
    """Return the one playoff of a series that a board feeds. A wider board may feed several."""
    if board.kind != "group":
        return playoff_for(season, board.venue, series)
    area = ScoringTerms.of(season).layout.around(
        Area.of(board.scope), season.rules.scope_of(series)
    )
    held = (each for key, each in ruled_playoffs(season).items() if key.series == series)
    return next((each for each in held if area_of(season.rules, each.key) == area), None)


def playoffs_at(season: Season, venue: Venue | None) -> list[Playoff]:
    """List every playoff in the rules that a venue's players can reach."""
    found = (playoff_for(season, venue, series) for series in season.rules.series)
    return sort_playoffs(filter(None, found))


def area_of(rules: Rules, key: PlayoffKey) -> Area:
    if key.where is not None:
        return Area("venue" if isinstance(key.where, Venue) else "group", key.where.slug)
    by_group = key.series in rules.series and rules.scope_of(key.series or MAIN) == "group"
    return Area("group") if by_group else LEAGUE


def venue_ids_by_playoff(season: Season, keys: Iterable[PlayoffKey]) -> dict[PlayoffKey, list[int]]:
    """List the ids of the venues that each playoff is for, without loading any."""
    members, rules = season.members, season.rules
    within = defaultdict[Area, list[int]](list)
    for venue, slug in db.session.execute(select(Venue.id, Venue.slug).where(covered_by(season))):
        group = members[venue].group_slug if venue in members else None
        for area in (Area("venue", slug), Area("group", group), LEAGUE):
            within[area].append(venue)
    return {key: within[area_of(rules, key)] for key in keys}


def venues_by_group(season: Season) -> dict[Group | None, list[Venue]]:
    """Group the season's venues. Archived ones are included, as their standings earn seats."""
    grouped: dict[Group | None, list[Venue]] = {}
    groups = {} if season.rules.season.boards == "league" else {g.id: g for g in season.groups}
    of_venue = {m.venue_id: groups.get(m.group_id or 0) for m in season.members.values()}
    for venue in venues_in(season, archived_too=True):
        grouped.setdefault(of_venue.get(venue.id), []).append(venue)
    return grouped


def venue_ids_in(season: Season, groups: Collection[Group | None]) -> list[int]:
    """List the ids of these groups' venues, without loading any venue."""
    wanted = {group.id if group else None for group in groups}
    return [venue for venue, group in _group_ids(season).items() if group in wanted]


def groups_with_venues(season: Season) -> set[Group | None]:
    """Return the keys of `venues_by_group`, without loading any venue."""
    groups = {group.id: group for group in season.groups}
    return {groups.get(each or 0) for each in set(_group_ids(season).values())}


def venues_feeding(playoff: Playoff) -> list[Venue]:
    [ids] = venue_ids_by_playoff(playoff.season, [playoff.key]).values()
    return all_venues(Venue.id.in_(ids), archived_too=True)


def flight_of(game: Game) -> Flight | None:
    return db.session.scalar(select(Flight).filter_by(game_id=game.id)) if game.playoff else None


def is_played(playoff: Playoff) -> bool:
    return bool(db.session.scalar(select(Playoff.id).where(Playoff.id == playoff.id, PLAYED)))


def load_in_full(playoff: Playoff) -> None:
    """Load its season, group, flights and feeds in one query."""
    parts = Playoff.season, Playoff.group, Playoff.flights, Playoff.feeds_in, Playoff.feeds_out
    query = select(Playoff).filter_by(id=playoff.id).options(*map(joinedload, parts))
    db.session.scalars(query).unique().one()


def played_playoff_ids(season: Season) -> set[int]:
    return set(db.session.scalars(select(Playoff.id).filter_by(season_id=season.id).where(PLAYED)))


def players_in_results(playoff: Playoff) -> dict[int, Flight]:
    """Map each player's number to the flight whose result names them."""
    flights = {flight.game_id: flight for flight in playoff.flights}
    query = select(Placing.player_id, Revision.game_id).join(Revision)
    rows = db.session.execute(query.where(Revision.game_id.in_(flights), stood_at(None)))
    return {player: flights[game] for player, game in rows}


def undecided_seats(playoff: Playoff) -> list[Seat]:
    """List the seats that a correction left unearned, and that the office has yet to rule on."""
    query = select(Seat).where(Seat.playoff_id == playoff.id, UNDECIDED)
    return list(db.session.scalars(query.order_by(Seat.seed)))


def _group_ids(season: Season) -> dict[int, int | None]:
    """Map the id of each of the season's venues to its group's id."""
    members = {} if season.rules.season.boards == "league" else season.members
    venues = db.session.scalars(select(Venue.id).where(covered_by(season))).all()
    return {venue: members[venue].group_id if venue in members else None for venue in venues}
