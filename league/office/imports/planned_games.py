"""Pairs each game in a file with the stored one, and merges their results.

It reads plain rows and not models, because there may be a whole season of them.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, exists, select
from sqlalchemy.orm import aliased, selectinload

from core.chunks import chunks
from core.database import db
from league.ledger.payments import HAS_BOOKS
from league.office.imports.models import ImportedRevision
from league.office.imports.readers.contents import FileGame, PackedReport
from scoring.facts import Bonus
from scoring.numbers import add_up
from venues.game import Game
from venues.players.records import anonymised_numbers, kept_numbers
from venues.results.models import Placing, Revision, read_bonuses, read_stacks
from venues.results.report import Finisher, ResultReport
from venues.results.revisions import HAS_RESULT
from venues.venue import Venue
from venues.worth import ORDINARY, Worth

# The field of a finisher that each column fills.
_MONEY = {"buy_in": "buy_in_cents", "paid": "paid_cents", "rebuys": "rebuys"}
_MONEY |= {"add_ons_paid": "add_ons_cents"}
_FIELDS = {
    "place": "place",
    "knockouts": "knockouts",
    "guest": "guest",
    "bonus": "bonuses",
    "points": "awarded",
    **_MONEY,
}
_VENUES_AT_ONCE = 100
_CURRENT = (Revision.game_id == Game.id) & Revision.superseded_by.is_(None)
_ANY, _NOTE = aliased(Revision), aliased(ImportedRevision)
_TYPED = exists().where(_ANY.game_id == Game.id, ~exists().where(_NOTE.revision_id == _ANY.id))
_GAMES = (
    select(Game.venue_id, Game.date, Game.number, Game.id, Game.version, Game.multiplier)
    .add_columns(Game.counts, Game.tags, Game.playoff, Game.cancelled, ImportedRevision.undone)
    .add_columns(Revision.id.label("revision_id"), Revision.number.label("revision_number"))
    .add_columns(_TYPED.label("typed"), HAS_BOOKS.label("has_books"))
    .add_columns(Revision.void, Game.result_moved_to)
    .outerjoin(Revision, _CURRENT)
    .outerjoin(ImportedRevision, ImportedRevision.revision_id == Revision.id)
)
_PLACINGS = (
    select(Revision.id, Revision.entrants, Revision.recap, Revision.pool_cents)
    .add_columns(Revision.paid_places, Placing.player_id, Placing.place, Placing.knockouts)
    .add_columns(Placing.guest, Placing.bonus_lines, Placing.awarded, Placing.buy_in_cents)
    .add_columns(Placing.paid_cents, Placing.rebuys, Placing.icm_stacks, Placing.add_ons_cents)
    .join_from(Placing, Revision)
    .join(Game, _CURRENT)
    .order_by(Placing.revision_id)
    .execution_options(yield_per=5000)
)

_AT_MERGED_VENUES = (
    select(Venue.merged_into_id, Game.date, Game.number)
    .join_from(Venue, Game, Game.venue_id == Venue.id)
    .where(Venue.merged_into_id.is_not(None), HAS_RESULT)
)
_STAYED = "it stayed with a venue that was merged, for a closed season. Correct it on the site"


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    version: int
    worth: Worth = ORDINARY
    revision_id: int | None = None  # the current one, which may be void
    revision_number: int = 0
    typed: bool = False  # some revision of it was saved on the site
    has_books: bool = False
    result_moved: bool = False  # to another game, which left this one void


@dataclass(frozen=True, slots=True)
class PlannedGame:
    """A file's game, with what the league has of it. It holds no models, so outlives a read."""

    source: FileGame
    night: date
    game: StoredGame | None = None
    stored: PackedReport | None = None
    why_left_out: str = ""
    priced: ResultReport | None = None  # by the game's books, in the file's order

    @property
    def revision_id(self) -> int:
        return (self.game and self.game.revision_id) or 0

    @property
    def worth(self) -> Worth:
        return self.source.worth(self.game.worth if self.game else ORDINARY)

    def is_as_stored(self, number_of: Callable[[int], int]) -> bool:
        if not (self.stored and self.game and self.worth == self.game.worth):
            return False
        after, before = self.report(number_of), self.stored.unpack()
        same_prizes = (after.pool_cents, after.paid_places) == (
            before.pool_cents,
            before.paid_places,
        )
        return after.same_as(before) and (same_prizes or self.priced is not None)

    def report(self, number_of: Callable[[int], int]) -> ResultReport:
        """Returns the file's result by player numbers. What the file lacks stays as stored."""
        report = self.source.packed.unpack(number_of)
        before = self.stored.unpack() if self.stored else None
        if before or self.priced:
            report = replace(report, finishers=tuple(self._filled_in(report, before)))
        if before:
            report = replace(self._with_the_rest(report, before), recap=before.recap)
        if books := self.priced:
            report = replace(report, pool_cents=books.pool_cents, paid_places=books.paid_places)
        elif before and (report.pool_cents, report.paid_places) == (None, None):
            report = report.with_prizes_of(before)
        if any(each.icm_chips for each in report.finishers) and not report.stacks:
            by_place = tuple(each._replace(icm_chips=None) for each in report.finishers)
            return replace(report, finishers=by_place)
        return report

    def _filled_in(self, report: ResultReport, before: ResultReport | None) -> Iterator[Finisher]:
        stored = {each.player: each for each in before.finishers} if before else {}
        lacking = [name for column, name in _FIELDS.items() if column not in self.source.columns]
        # A file that says nothing of a deal leaves it, for as long as its players are on top.
        lacking += [] if any(each.icm_chips for each in report.finishers) else ["icm_chips"]
        buy_ins = {each.buy_in_cents for each in stored.values()}
        for at, new in enumerate(report.finishers):
            if was := stored.get(new.player):
                yield _overlay(was, new, lacking)
            elif self.priced:
                unsaid = (name for name in _MONEY.values() if name in lacking)
                yield new._replace(
                    **{name: getattr(self.priced.finishers[at], name) for name in unsaid}
                )
            elif len(buy_ins) == 1 and "buy_in_cents" in lacking:
                yield new._replace(buy_in_cents=next(iter(buy_ins)))
            else:
                yield new

    def _with_the_rest(self, report: ResultReport, stored: ResultReport) -> ResultReport:
        """Keeps the stored unplaced players, as a file with no head count may omit them."""
        if "entrants" in self.source.columns:
            return report
        finishers, named = report.finishers, {each.player for each in report.finishers}
        unplaced = tuple(each for each in stored.finishers if not each.place)
        if all(each.place for each in self.source.report.finishers):
            finishers += tuple(each for each in unplaced if each.player not in named)
        # Nobody counted heads for a result that an earlier file gave in the same way.
        counted = (self.game and self.game.typed) or stored.entrants > _implied(stored.finishers)
        entrants = max(_implied(finishers), stored.entrants if counted else 0)
        return replace(report, entrants=entrants, finishers=finishers)


def _overlay(was: Finisher, new: Finisher, lacking: list[str]) -> Finisher:
    """Lays the file's finisher over the stored one.

    A host's labels stay on bonuses that are worth the same, or that a whole score hides.
    """
    kept = {name: getattr(was, name) for name in lacking}
    if was.bonuses and (new.awarded is not None or _worth(was.bonuses) == _worth(new.bonuses)):
        kept["bonuses"] = was.bonuses
    return new._replace(**kept)


def _implied(finishers: tuple[Finisher, ...]) -> int:
    return max(len(finishers), *(each.place or 0 for each in finishers))


def _worth(bonuses: tuple[Bonus, ...]) -> Decimal:
    return add_up(bonus.points for bonus in bonuses)


def pair_with_stored(games: Sequence[FileGame], venue_ids: Mapping[str, int]) -> list[PlannedGame]:
    planned = [PlannedGame(source, source.date) for source in games if source.date]
    at_venue = defaultdict[int | None, dict[object, int]](dict)  # positions, by night and number
    for position, each in enumerate(planned):
        if venue := venue_ids.get(each.source.venue):
            at_venue[venue][venue, each.night, each.source.number] = position
    erased = set(anonymised_numbers())
    nights = [each.night for each in planned]
    for some in chunks(at_venue, _VENUES_AT_ONCE):
        within = Game.venue_id.in_(some) & Game.date.between(min(nights), max(nights))
        reports = dict(_reports(within))
        for row in db.session.execute(_GAMES.where(within)):
            if (at := at_venue[row.venue_id].get(row[:3])) is not None:
                report = reports.get(row.revision_id)
                why = _why_left_out(row, anonymous=bool(report and erased & {*report.players}))
                current = row.revision_id, row.revision_number or 0
                past = row.typed, row.has_books, bool(row.void and row.result_moved_to)
                worth = Worth(row.multiplier, row.counts, row.tags)
                game = StoredGame(row.id, row.version, worth, *current, *past)
                planned[at] = replace(planned[at], game=game, stored=report, why_left_out=why)
    for row in db.session.execute(_AT_MERGED_VENUES):
        if (at := at_venue[row[0]].get(tuple(row))) is not None and not planned[at].stored:
            planned[at] = replace(planned[at], why_left_out=_STAYED)
    return planned


def reports_of(revisions: Iterable[Revision]) -> dict[Revision, ResultReport]:
    """Loads revisions' results under today's player numbers. A void revision has none."""
    reports = {}
    for some in chunks(revision.id for revision in revisions if not revision.void):
        query = select(Revision).where(Revision.id.in_(some))
        loaded = query.options(selectinload(Revision.placings).lazyload(Placing.player))
        found = db.session.scalars(loaded).all()
        kept = kept_numbers({each.player_id for revision in found for each in revision.placings})
        for revision in found:
            report = ResultReport.of(revision)
            named = (e._replace(player=kept.get(e.player, e.player)) for e in report.finishers)
            reports[revision] = replace(report, finishers=tuple(named))
    return reports


def _reports(within: ColumnElement[bool]) -> Iterator[tuple[int, PackedReport]]:
    """Yields these games' results, by revision."""
    rows = db.session.connection().execute(_PLACINGS.where(within))
    for (revision_id, entrants, *rest), own in groupby(rows, itemgetter(slice(5))):
        finishers = []
        for *how, lines, awarded, buy_in, paid, rebuys, stacks, add_ons in (row[5:] for row in own):
            bonuses = read_bonuses(lines) if lines else ()
            money = buy_in, paid, rebuys, read_stacks(stacks)[0] if stacks else None, add_ons
            finishers.append(Finisher._make((*how, bonuses, awarded, *money)))
        yield revision_id, PackedReport(ResultReport(entrants, tuple(finishers), *rest))


def _why_left_out(game: Any, *, anonymous: bool) -> str:
    """Says why a game must not change, or "". An old file must not undo the office's work."""
    if game.playoff:
        return (
            "it is a playoff game, whose result is entered on the site. "
            "If the file means another game of that night, give that game's number"
        )
    if game.cancelled:
        return "it is cancelled. If it was played, put it back in the office and import again"
    if game.void and not (game.undone or game.result_moved_to):
        return "the office voided its result. To bring that back, restore it in the office"
    return "one of its players was anonymized. Correct it on the site instead" if anonymous else ""
