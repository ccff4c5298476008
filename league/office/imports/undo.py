"""Undoes an import, except for what has been changed or used since."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from typing import Any

from sqlalchemy import Select, delete, select, update

from core import audit
from core.audit import Actor
from core.bulk import in_short_transactions
from core.chunks import chunks
from core.database import db, operation, transaction
from core.integrity import referenced_ids
from core.refusal import Refusal
from league.games.billing import GameBill
from league.ledger.settlement import settle_games
from league.office.imports.models import ImportedRevision, ImportRun, ImportState
from league.office.imports.planned_games import reports_of
from league.office.imports.saving import fill_finals, finals_fed_by
from league.office.imports.undo_log import FROM_A_RESULT, log_revisions
from league.office.imports.undo_records import (
    RecordUndoPlan,
    plan_record_undo,
    remove_new_records,
    undo_records,
)
from league.office.seasons.closing import reopen_season
from league.office.seasons.regions import following_venues
from league.seasons.coverage import all_seasons, covers_game
from league.seasons.disputes import Dispute
from league.seasons.models import Season
from league.standings.models import ScoringFailure
from league.standings.rescoring import MOST_GAMES_AT_ONCE, rescore, rescore_if_stale, stale_seasons
from venues.game import Game
from venues.results.models import Placing, Revision
from venues.results.photos import WinnerPhoto
from venues.results.report import ResultReport
from venues.results.revisions import record_imported_revisions

_ACTION = "undid the import of"


@dataclass
class GameHistory:
    """A game's revisions, oldest first, and which of them came from imports."""

    game: Game
    revisions: list[Revision]
    standing: list[Revision]  # without those of undone imports, or of merges
    own: Revision  # the one that this import saved
    made: bool  # an import made the game itself
    former_worth: list[Any] | None  # the game's, if this import changed it


@dataclass
class GameUndoPlan:
    emptied: list[GameHistory] = field(default_factory=list)  # they had no result before
    restored: list[GameHistory] = field(default_factory=list)
    kept: list[Revision] = field(default_factory=list)  # saved since the import, and staying


@dataclass(frozen=True)
class UndoPlan:
    games: GameUndoPlan
    records: RecordUndoPlan
    seasons: list[Season]  # that cover a game which changes
    closed_seasons: list[Season]  # whose final standings count a result that goes


def plan_undo(run: ImportRun) -> UndoPlan:
    """Works out what undoing would do, and changes nothing."""
    _check_done(run)
    games = _plan_games(run)
    return UndoPlan(games, plan_record_undo(run), *_seasons_changed(games))


def undo_import(by: Actor, run: ImportRun, *, reopen: bool = False) -> list[Season]:
    """Takes back the results, rescores their seasons, and then removes the records it added.

    Returns the closed seasons that counted its results. They stay closed without `reopen`.
    """
    _check_done(run)
    if len(db.session.scalars(_games_of(run)).all()) <= MOST_GAMES_AT_ONCE:
        return _undo_at_once(by, run, reopen=reopen)
    any_closed = any(each.closed or each.partly_closed for each in all_seasons())
    closed = _seasons_changed(_plan_games(run))[1] if any_closed else []
    for season in closed if reopen else ():
        reopen_season(by, season, _reason(run))
    with transaction():
        _check_done(run)
        run.undone_at = by.now
    finish_undoing(by, run)
    return closed


def unfinished_undoings() -> Sequence[ImportRun]:
    begun = select(ImportRun).where(ImportRun.undone_at.is_not(None))
    return db.session.scalars(begun.filter_by(state=ImportState.DONE)).all()


def finish_undoing(by: Actor, run: ImportRun) -> None:
    """Takes back a large import in short transactions. The scheduler goes on if this one dies."""

    def undo_games(ids: list[int]) -> None:
        plan = _plan_games(run, ids)
        seasons, _ = _seasons_changed(plan)
        _undo_games(by, run, plan, seasons, _reason(run))
        for season in seasons:
            season.totals_stale |= not season.closed
            season.scoring_version += 1

    in_short_transactions(chunks(db.session.scalars(_games_of(run)).all(), 200), undo_games)
    for season in stale_seasons():
        rescore_if_stale(season)
    remove_new_records(by, run, _reason(run))
    with transaction():
        if run.state == ImportState.DONE:
            _undo_at_once(by, run, reopen=False)


@operation
def _undo_at_once(by: Actor, run: ImportRun, *, reopen: bool) -> list[Season]:
    _check_done(run)
    games, reason = _plan_games(run), _reason(run)
    seasons, closed = _seasons_changed(games)
    reopened = closed if reopen else []
    others = [season for season in seasons if season not in reopened]
    _undo_games(by, run, games, others, reason)
    db.session.execute(update(ImportedRevision).filter_by(run_id=run.id).values(undone=True))
    for season in reopened:
        reopen_season(by, season, reason)
    for season in others:
        if season.closed:
            season.scoring_version += 1  # stops a reopening that has read the erased results
        else:
            rescore(season)
    with following_venues():
        kept = undo_records(by, run, reason) | {"games_kept": len(games.kept)}
    run.state, run.undone_at, run.counts = ImportState.UNDONE, by.now, run.counts | kept
    audit.record(by, "undid", run)
    return closed


def _check_done(run: ImportRun) -> None:
    if run.state != ImportState.DONE:
        state = "has been undone already" if run.state == ImportState.UNDONE else "is not finished"
        raise Refusal(f"The import of {run.name} {state}.")


def _reason(run: ImportRun) -> str:
    return f"The import of {run.name} was undone"


def _seasons_changed(games: GameUndoPlan) -> tuple[list[Season], list[Season]]:
    """Lists the seasons over a game that changes, and the closed ones that count its result."""
    seasons, closed = [], []
    for season in all_seasons():
        own = [each for each in games.emptied + games.restored if covers_game(season, each.game)]
        if own:
            seasons.append(season)
        if any(each.own.id <= (season.mark_at(each.game.venue) or 0) for each in own):
            closed.append(season)
    return seasons, closed


def _games_of(run: ImportRun) -> Select[int]:
    """Selects the games whose imported result has yet to be taken back."""
    own = select(Revision.game_id).join(ImportedRevision).filter_by(run_id=run.id, undone=False)
    return own.correlate(None)


def _plan_games(run: ImportRun, only: Collection[int] | None = None) -> GameUndoPlan:
    plan = GameUndoPlan()
    for history in _histories(run, only):
        if history.standing[-1] is not history.own:
            plan.kept.append(history.standing[-1])
        else:
            (plan.restored if history.standing[:-1] else plan.emptied).append(history)
    return plan


def _undo_games(
    by: Actor, run: ImportRun, plan: GameUndoPlan, frozen: Collection[Season], reason: str
) -> None:
    """Restores, voids or erases each result, and leaves the scoring to the caller.

    `frozen` are the seasons that stay closed.
    """
    for own in chunks(each.own.id for each in plan.emptied + plan.restored):
        theirs = update(ImportedRevision).where(ImportedRevision.revision_id.in_(own))
        db.session.execute(theirs.values(undone=True).execution_options(synchronize_session=False))
    game_ids = {each.game.id for each in plan.emptied + plan.restored}
    finals = finals_fed_by(game_ids)
    read = set(db.session.scalars(select(Dispute.game_id).union(select(WinnerPhoto.game_id))))
    for each in plan.emptied + plan.restored:
        if each.former_worth and each.game.worth == each.own.worth:
            multiplier, each.game.counts, tags = each.former_worth
            each.game.multiplier, each.game.tags = Decimal(multiplier), tuple(tags)
    erased, voided = list[GameHistory](), list[GameHistory]()
    for each in plan.emptied:
        # A closed season's working, a dispute or a photo still needs it. So it is only voided.
        needed = each.game.id in read or any(_counted(season, each) for season in frozen)
        (voided if needed else erased).append(each)
    for some in chunks(plan.restored + voided):
        saved = record_imported_revisions(by, _earlier(some), action=_ACTION, reason=reason)
        log_revisions(run, {revision.id: False for revision in saved}, undone=True)
    for some in chunks(erased):
        audit.record_each(by, _ACTION, [each.game for each in some], reason=reason)
        _erase(some)
    settle_games(by, game_ids)
    fill_finals(by, finals)


def _histories(run: ImportRun, only: Collection[int] | None) -> list[GameHistory]:
    own = _games_of(run) if only is None else _games_of(run).where(Revision.game_id.in_(only))
    query = (
        select(Game, Revision, ImportedRevision)
        .join(Revision, Revision.game_id == Game.id)
        .outerjoin(ImportedRevision, ImportedRevision.revision_id == Revision.id)
        .where(Game.id.in_(own))
        .order_by(Game.date, Game.id, Revision.number)
    )
    rows = defaultdict(list)
    for game, revision, note in db.session.execute(query):
        rows[game].append((revision, note))
    by_hand = [
        (a, b) for saved in rows.values() for (a, _), (b, note) in pairwise(saved) if not note
    ]
    dropped = _from_merges(by_hand)
    dropped.update(each for saved in rows.values() for each, note in saved if note and note.undone)
    return [
        GameHistory(
            game,
            revisions=[revision for revision, _ in saved],
            standing=[revision for revision, _ in saved if revision not in dropped],
            own=next(revision for revision, note in saved if note and note.run_id == run.id),
            made=any(note and note.made_game for _, note in saved),
            former_worth=next(n.former_worth for _, n in saved if n and n.run_id == run.id),
        )
        for game, saved in rows.items()
    ]


def _counted(season: Season, history: GameHistory) -> bool:
    mark = season.mark_at(history.game.venue)
    return (
        mark is not None and history.revisions[0].id <= mark and covers_game(season, history.game)
    )


def _from_merges(pairs: list[tuple[Revision, Revision]]) -> set[Revision]:
    """Returns the later of each pair, where it only gives a merged player's other number."""
    reports = reports_of(revision for pair in pairs for revision in pair)
    return {
        after
        for before, after in pairs
        if before in reports and after in reports and reports[before].same_as(reports[after])
        if before.worth == after.worth
    }


def _earlier(histories: list[GameHistory]) -> dict[Game, ResultReport | None]:
    reports = reports_of(each.standing[-2] for each in histories if each.standing[:-1])
    by_game = {revision.game_id: report for revision, report in reports.items()}
    return {each.game: by_game.get(each.game.id) for each in histories}


def _erase(histories: list[GameHistory]) -> None:
    """Deletes the results, and each game that is not on the calendar, edited or referred to."""
    games = [each.game.id for each in histories]
    in_use = referenced_ids(Game, games, *FROM_A_RESULT)
    gone = [
        each.game.id
        for each in histories
        if each.made and each.game.slot_id is None and each.game.version == 1
        if each.game.id not in in_use
    ]
    revisions = select(Revision.id).where(Revision.game_id.in_(games))
    for statement in (
        delete(ScoringFailure).where(ScoringFailure.game_id.in_(games)),
        delete(GameBill).where(GameBill.game_id.in_(games)),
        delete(ImportedRevision).where(ImportedRevision.revision_id.in_(revisions)),
        delete(Placing).where(Placing.revision_id.in_(revisions)),
        delete(Revision).where(Revision.game_id.in_(games)),
        delete(Game).where(Game.id.in_(gone)),
    ):
        db.session.execute(statement.execution_options(synchronize_session=False))
