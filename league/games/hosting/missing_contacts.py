"""Finding whom a host should ask for a phone or e-mail: those in or near the projected field."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from math import inf
from typing import NamedTuple

from sqlalchemy import func, select

from core.database import db
from core.profile import the_league
from league.contacts.models import AddressRequest, WithheldContact
from league.contacts.permissions import venues_visited
from league.playoffs.fields import projected_fields
from league.playoffs.models import Playoff
from league.playoffs.queries import ruled_playoffs, venue_ids_by_playoff
from league.seasons.coverage import all_seasons, covers, precedence
from league.seasons.models import Season
from league.services.precomputed import Precomputable
from league.standings.boards import published_boards
from league.standings.models import Board, Total
from league.standings.scoring_terms import ScoringTerms
from scoring.playoffs.pools import TOO_FEW_GAMES
from scoring.playoffs.seats import Field
from venues.calendar.schedule import games_tonight
from venues.game import Game
from venues.players.models import Player
from venues.players.records import players_by_number
from venues.signin.models import Entry
from venues.venue import Venue

# Why a player is asked. Of several reasons on one board, the first here is shown.
_WHY = {
    "top": "Top {cut} on points",
    "winner": "Won a game",
    "points": "Has points",
    "attendance": "Among the most regular",
    "count": "In line for a seat",
    "pass_down": "In line for a seat that passes down",
    TOO_FEW_GAMES: "Qualifies with more games",
    "near": "Near the top {cut}",
}


@dataclass(frozen=True)
class ContactPrompt:
    player: Player
    venue: Venue
    why: str
    here: bool  # signed in there tonight


class _LikelyQualifier(NamedTuple):
    player: int
    board: str  # its slug
    rank: int | None
    reason: str


def contact_prompts(
    venues: Collection[Venue], waiting: Collection[AddressRequest], now: datetime
) -> list[ContactPrompt]:
    """List whom to ask, once for each player and venue: those signed in tonight, then by rank.

    Nobody is asked whose address is `waiting` to be approved.
    """
    present, answered = _signed_in(venues, now), {request.player_id for request in waiting}
    found: dict[tuple[int, int], ContactPrompt] = {}
    for season in _seasons_with_playoffs():
        for player, venue, why in _to_ask(season, venues, the_league().today(now)):
            key = player.id, venue.id
            if player.id not in answered:
                found.setdefault(key, ContactPrompt(player, venue, why, key in present))
    return sorted(found.values(), key=lambda prompt: not prompt.here)


def work_out_prompts(today: date) -> dict[str, bytes]:
    """Work out, for storing, the part that takes a reading of the whole league."""
    answers: dict[str, bytes] = {}
    for season in _seasons_with_playoffs():
        answers |= _likely_league_wide.work_out(season.id, today)
    return answers


def _seasons_with_playoffs() -> list[Season]:
    return sorted((e for e in all_seasons() if not e.closed and e.rules.series), key=precedence)


def _to_ask(
    season: Season, venues: Collection[Venue], today: date
) -> Iterator[tuple[Player, Venue, str]]:
    seating = {
        venue.id: venue
        for venue in venues
        if covers(season, venue) and not season.closed_for(venue) and season.seats_at(venue) != 0
    }
    if not seating:
        return
    near = ruled_playoffs(season)
    theirs = venue_ids_by_playoff(season, near)
    playoffs = [each for key, each in near.items() if seating.keys() & theirs[key]]
    wide, terms = _league_wide(season, playoffs), ScoringTerms.of(season)
    by_playoff = _likely_in(season, today, [each for each in playoffs if each not in wide])
    by_playoff |= _likely_league_wide(season.id, today) if wide else {}
    sizes = select(func.count()).where(Total.board_id == Board.id, Total.ranked).scalar_subquery()
    query = published_boards(season).where(Board.venue_id.in_(seating) | Board.venue_id.is_(None))
    if not season.rules.needs.scopes and not season.rules.season.extra_boards:
        query = query.where(~Board.extra)  # or it would count a whole league's rows for nothing
    boards = {b.slug: (b, size) for b, size in db.session.execute(query.add_columns(sizes))}
    likely = [e for each in playoffs for e in by_playoff.get(each.id, ()) if e.board in boards]
    players = _unreachable({each.player for each in likely})
    # A board over the whole league does not say where its players go.
    is_wide = any(not boards[each.board][0].venue_id for each in likely)
    visited = venues_visited(players, Game.venue_id.in_(seating)) if is_wide else {}
    for each in sorted(likely, key=lambda e: (e.rank or inf, e.player, list(_WHY).index(e.reason))):
        if each.player not in players:
            continue
        board, size = boards[each.board]
        cut = terms.seats_on(board.scope, season.seats_at(board.venue)).cut(size) or 0
        if each.reason == TOO_FEW_GAMES and 0 < cut < (each.rank or inf):
            continue  # until some have enough games, the field passes over the whole board
        for venue_id in [board.venue_id] if board.venue_id else visited[each.player]:
            why = _WHY[each.reason if cut or "{" not in _WHY[each.reason] else "count"]
            yield players[each.player], seating[venue_id], why.format(cut=cut)


def _league_wide(season: Season, playoffs: Iterable[Playoff]) -> list[Playoff]:
    """Keep the playoffs whose fields depend on the whole league."""
    rules = season.rules
    wide = {each for each in rules.series if rules.reach_of(each) == "league"}
    return [each for each in playoffs if each.series in wide]


@Precomputable
def _likely_league_wide(season_id: int, today: date) -> dict[int, list[_LikelyQualifier]]:
    season = db.session.get_one(Season, season_id)
    return _likely_in(season, today, _league_wide(season, ruled_playoffs(season).values()))


def _likely_in(
    season: Season, today: date, playoffs: Collection[Playoff]
) -> dict[int, list[_LikelyQualifier]]:
    fields = projected_fields(season, today, playoffs)
    return {each.id: _likely(fields[each.key]) for each in playoffs if each.key in fields}


def _likely(field: Field) -> list[_LikelyQualifier]:
    """List the field, its near misses, and those who lack only the minimum of games so far."""
    found = [(s.player, e.board, e.rank, e.reason) for s in field.seats for e in s.qualifications]
    near = [(e.player, e.board, e.rank, "near") for e in field.near_misses]
    short = [
        (e.player, e.board, e.rank, e.why) for e in field.passed_over if e.why == TOO_FEW_GAMES
    ]
    return [
        _LikelyQualifier(player, board.slug, rank, reason)
        for player, board, rank, reason in (*found, *near, *short)
        if not board.season
    ]


def _unreachable(numbers: Collection[int]) -> dict[int, Player]:
    withheld = set(db.session.scalars(select(WithheldContact.player_id)))
    players = players_by_number(set(numbers) - withheld).values()
    return {each.id: each for each in players if not (each.email or each.phone or each.archived)}


def _signed_in(venues: Collection[Venue], now: datetime) -> set[tuple[int, int]]:
    tonight = [game.id for game in games_tonight(now, venues)]
    query = select(Entry.player_id, Game.venue_id).join(Game).where(Game.id.in_(tonight))
    return {(number, venue_id) for number, venue_id in db.session.execute(query)}
