"""What a change would do, shown before it applies."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from league.playoffs.changes import FieldChange, projected_changes, seeding_changes
from league.playoffs.fields import work_out_fields
from league.seasons.models import Season
from league.seasons.overview import rules_in_words
from league.standings.boards import board_name, new_board
from league.standings.rebuilding import rebuild_standings
from league.standings.terms import Terms
from scoring.boards import Board
from scoring.qualification import cut_rank
from scoring.ranking import Standing
from scoring.rules import Rules
from venues.players.models import Player
from venues.players.records import players_by_number
from venues.venue import all_venues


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
class Preview:
    boards: list[BoardChange]  # only those that differ
    fields: list[FieldChange]  # all that can still change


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
    old_fields = work_out_fields(season, now, before, today)
    return Preview(
        list(board_changes(season, rules, before, after)),
        projected_changes(season, old_fields, work_out_fields(season, terms, after, today)),
    )


def preview_seeding(season: Season, today: date) -> Preview:
    """What reopening or closing would change: today's results against the stored field."""
    now = Terms.of(season)
    after = rebuild_standings(now.thawed())
    before = rebuild_standings(now) if season.closed or season.partly_closed else after
    return Preview(
        list(board_changes(season, now.rules, before, after)),
        seeding_changes(season, work_out_fields(season, now.thawed(), after, today)),
    )


def board_changes(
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
