"""Each seat's starting chips: what the rules give for its standing, plus the office's ruling."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import select

from core import clock
from core.audit import Actor
from core.database import db, operation
from core.profile import the_league
from league.playoffs.fields import added_chips
from league.playoffs.invitations.updates import notify_stack_change
from league.playoffs.models import Playoff, Seat
from league.playoffs.queries import is_played, players_in_results
from league.playoffs.reasons import BoardNames
from league.playoffs.season_record import contest_of
from scoring.playoffs.seats import Qualification
from scoring.playoffs.stacks import StackLine, Stacks
from venues.players.models import Player
from venues.results.revisions import was_reported


class PlayoffStacks:
    """Works out stacks in one playoff, from today's standings on the boards that gave each seat."""

    def __init__(self, playoff: Playoff, seats: Iterable[Seat] | None = None) -> None:
        record, series, area = contest_of(playoff, the_league().today(clock.now()))
        self._stacks = Stacks(record, series, area)
        self._seats = {seat.player_id: seat for seat in (playoff.seats if seats is None else seats)}
        ways = (way for rules in record.versions_of(series) for way in rules.all_ways)
        self._rankings = {each.board.key: each for way in ways for each in record.rankings(way)}

    def working(self, player: int, added: int = 0) -> list[StackLine]:
        seat = self._seats.get(player)
        earned = [
            Qualification.of(ranking.board, "top", row, each.times)
            for each in (seat.qualifications if seat else ())
            if each.source and (ranking := self._rankings.get(each.source))
            if (row := ranking.by_player.get(player))
        ]
        return self._stacks.working(player, earned, added)

    def chips(self, player: int, added: int = 0) -> int:
        return sum(line.chips for line in self.working(player, added))


def stack_working(playoff: Playoff, seat: Seat) -> list[tuple[str, int]]:
    """Word what a seat's stack is made of. The lines always add up to the chips that it has."""
    added, names = added_chips(playoff).get(seat.player_id, 0), BoardNames(playoff.season)
    lines = [
        (f"{line.why} {names.place(line.board)}" if line.board else line.why, line.chips)
        for line in PlayoffStacks(playoff, [seat]).working(seat.player_id, added)
    ]
    since = seat.chips - sum(chips for _, chips in lines)
    return [*lines, ("Kept as first given, before a later change", since)] if since else lines


def stacks_of(playoff: Playoff, players: Collection[int]) -> dict[int, int]:
    """Compute each player's stack, by number, with the office's added chips."""
    if not players:
        return {}
    added, stacks = added_chips(playoff), PlayoffStacks(playoff)
    return {player: stacks.chips(player, added.get(player, 0)) for player in players}


@operation
def recompute_stacks(by: Actor, playoff: Playoff, seats: Collection[Seat]) -> None:
    if seats and not is_played(playoff):
        set_stacks(by, playoff, stacks_of(playoff, [seat.player_id for seat in seats]))


def stacks_stand(playoff: Playoff) -> bool:
    """Whether its stacks stay as stored: its season is reopened, or each flight had a result."""
    season = playoff.season
    if playoff.outdated or (playoff.stage > 1 and season.reopened_at and not season.closed):
        return True
    games = [each.game for each in playoff.active_flights]
    return bool(games) and all(map(was_reported, games))  # though one may be void just now


@contextmanager
def catching_up_stacks(by: Actor, playoff: Playoff) -> Iterator[None]:
    """Wrap a change of flights. If it gives the playoff one to play, stacks that stood catch up."""
    stood = stacks_stand(playoff)
    yield
    if stood and not stacks_stand(playoff):
        set_stacks(by, playoff, stacks_of(playoff, [seat.player_id for seat in playoff.field]))


@operation
def recompute_unplayed_stacks(by: Actor, playoff: Playoff, had_played: Collection[int]) -> None:
    """Recompute the stacks of those whom a result no longer names. They had been held as played."""
    gone = set(had_played) - players_in_results(playoff).keys()
    if gone and not stacks_stand(playoff):
        recompute_stacks(by, playoff, [seat for seat in playoff.seats if seat.player_id in gone])


@operation
def recompute_player_stacks(by: Actor, players: Collection[Player]) -> None:
    """Recompute these players' stacks after a merge or its undo, which may have moved a ruling."""
    ids = [player.id for player in players]
    theirs = select(Seat).where(Seat.player_id.in_(ids))
    for seat in db.session.scalars(theirs.order_by(Seat.id)).all():
        is_ruled_on = any(each.player_id in ids for each in seat.playoff.rulings)
        if is_ruled_on and not stacks_stand(seat.playoff):
            recompute_stacks(by, seat.playoff, [seat])


@operation
def set_stacks(by: Actor, playoff: Playoff, stacks: Mapping[int, int]) -> None:
    """Store stacks by player number, and notify the invited. Those who have played keep theirs."""
    changed = [s for s in playoff.seats if stacks.get(s.player_id, s.chips) != s.chips]
    played = players_in_results(playoff) if changed else {}
    changed = [seat for seat in changed if seat.player_id not in played]
    for seat in changed:
        seat.chips = stacks[seat.player_id]
    notify_stack_change(by, [seat for seat in changed if seat.held and seat.invited_at])
