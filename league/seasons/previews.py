"""What a change would do, shown before it applies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from league.playoffs.fields import work_out_fields
from league.playoffs.finding import first_stage
from league.playoffs.planning import playoff_name
from league.seasons.models import Group, Season
from league.seasons.overview import rules_in_words
from league.standings.boards import board_name, new_board
from league.standings.rebuilding import rebuild_standings
from league.standings.terms import Terms
from scoring.boards import Board
from scoring.qualification import cut_rank
from scoring.ranking import Standing
from scoring.rules import Rules
from scoring.seats import Field
from venues.players.models import Player
from venues.players.records import players_by_number
from venues.venue import all_venues

_Seated = Mapping[Group | None, set[int]]


@dataclass(frozen=True)
class Move:
    player: Player
    before: Standing | None
    after: Standing | None
    was_in: bool  # inside the cut
    is_in: bool

    @property
    def gain(self) -> int:
        """Places risen. Joining or leaving the board is neither a rise nor a fall."""
        return self.before.rank - self.after.rank if self.before and self.after else 0


@dataclass(frozen=True)
class BoardChange:
    name: str
    added: bool
    removed: bool
    moves: list[Move]  # everyone whose rank or side of the cut differs; crossers first
    points_changed: int  # how many players' totals differ

    @property
    def rising(self) -> int:
        return sum(move.gain > 0 for move in self.moves)

    @property
    def falling(self) -> int:
        return sum(move.gain < 0 for move in self.moves)

    @property
    def crossing(self) -> int:
        return sum(move.was_in != move.is_in for move in self.moves)


@dataclass(frozen=True)
class FieldChange:
    name: str
    seats: int
    joining: list[Player]
    leaving: list[Player]


@dataclass(frozen=True)
class Preview:
    boards: list[BoardChange]  # only those that differ
    fields: list[FieldChange]  # all of them


@dataclass(frozen=True)
class Rewording:
    heading: str
    before: list[str]
    after: list[str]


def reworded(before: Rules, after: Rules) -> list[Rewording]:
    """The sentences that differ between two sets of rules."""
    old, new = rules_in_words(before), rules_in_words(after)
    return [
        Rewording(
            heading,
            [sentence for sentence in old[heading] if sentence not in new[heading]],
            [sentence for sentence in new[heading] if sentence not in old[heading]],
        )
        for heading in new
        if old[heading] != new[heading]
    ]


def preview_rules(season: Season, rules: Rules, today: date) -> Preview:
    """Who would rise and fall under other rules, and who would cross the cut."""
    return preview_terms(season, replace(Terms.of(season), rules=rules), today)


def preview_terms(season: Season, terms: Terms, today: date) -> Preview:
    now, rules = Terms.of(season), terms.rules
    before, after = rebuild_standings(now), rebuild_standings(terms)
    seated = _seated(work_out_fields(season, now, before, today))
    return Preview(
        list(_board_changes(season, rules, before, after)),
        _field_changes(seated, _seated(work_out_fields(season, terms, after, today))),
    )


def preview_seeding(season: Season, today: date) -> Preview:
    """What reopening or closing would change: today's results against the stored field."""
    now = Terms.of(season)
    after = rebuild_standings(now.thawed())
    before = rebuild_standings(now) if season.closed else after
    stored = {
        each.group: {seat.player_id for seat in each.seats}
        for each in first_stage(season).values()
        if each.seeded_at
    }
    return Preview(
        list(_board_changes(season, now.rules, before, after)),
        _field_changes(stored, _seated(work_out_fields(season, now.thawed(), after, today))),
    )


def _board_changes(
    season: Season,
    rules: Rules,
    before: Mapping[Board, Sequence[Standing]],
    after: Mapping[Board, Sequence[Standing]],
) -> Iterable[BoardChange]:
    venues = {venue.slug: venue for venue in all_venues(archived_too=True)}
    everyone = (each for rows in (*before.values(), *after.values()) for each in rows)
    players = players_by_number({each.total.player for each in everyone})
    for board in dict.fromkeys([*after, *before]):
        name = board_name(season, new_board(season.id, 0, board, venues.get(board.venue or "")))
        if board not in before or board not in after:
            yield BoardChange(name, board not in before, board not in after, [], 0)
            continue
        old = {each.total.player: each for each in before[board]}
        new = {each.total.player: each for each in after[board]}
        limit = season.seats_at(venues.get(board.venue or ""))
        old_cut = cut_rank(season.rules, board, len(old), limit)
        new_cut = cut_rank(rules, board, len(new), limit)
        if old_cut is None or new_cut is None:  # no line to cross: the seats tell that story
            old_cut = new_cut = 0
        moves, points_changed = [], 0
        for number in dict.fromkeys([*new, *old]):
            was, now = old.get(number), new.get(number)
            was_in, is_in = bool(was and was.rank <= old_cut), bool(now and now.rank <= new_cut)
            points_changed += (was and was.total.points) != (now and now.total.points)
            if (was and was.rank) != (now and now.rank) or was_in != is_in:
                moves.append(Move(players[number], was, now, was_in, is_in))
        moves.sort(key=lambda move: move.was_in == move.is_in)
        if moves or points_changed:
            yield BoardChange(name, False, False, moves, points_changed)


def _seated(fields: Mapping[Group | None, Field]) -> _Seated:
    return {group: {seat.player for seat in field.seats} for group, field in fields.items()}


def _field_changes(before: _Seated, after: _Seated) -> list[FieldChange]:
    players = players_by_number(set().union(*before.values(), *after.values()))

    def by_name(numbers: set[int]) -> list[Player]:
        return sorted(map(players.__getitem__, numbers), key=lambda each: (each.name_key, each.id))

    groups = list(dict.fromkeys([*after, *before]))
    return [
        FieldChange(
            name=playoff_name(group, alone=len(groups) == 1),
            seats=len(after.get(group, ())),
            joining=by_name(after.get(group, set()) - before.get(group, set())),
            leaving=by_name(before.get(group, set()) - after.get(group, set())),
        )
        for group in groups
    ]
