"""Results: typed, corrected, voided, moved and imported."""

from datetime import time
from decimal import Decimal

from core.accounts import Account
from league.games.api.results import ReportedPlacing, ReportedResult, report_with_token
from league.games.api.tokens import ApiToken, make_token, revoke_token
from league.games.calendar.result_moves import games_without_result, move_result
from league.games.hosting.drafts import DraftLine, ResultDraft, save_draft
from league.games.results import edit_game, restore_revision, save_result, void_result
from league.office.imports.models import ImportRun
from league.office.imports.readers.opening import Upload
from league.office.imports.readers.options import ReadOptions
from league.office.imports.readers.read import read_files
from league.office.imports.run_import import import_contents
from league.office.imports.undo import undo_import
from league.playoffs.shootouts import Qualifier, finalists
from league.seasons.bonuses import BonusKind, add_bonus_kind, bonus_kinds, remove_bonus_kind
from league.seasons.disputes import Dispute, file_dispute, resolve_dispute
from tests.simulation.laws import CASH, NIGHT, RESULT, STANDINGS, LawBroken
from tests.simulation.moves.door import a_newcomer
from tests.simulation.simulation import NothingToDo, move
from venues.results.report import Finisher, ResultReport
from venues.results.revisions import current_result, revisions_of
from venues.signin.entries import entries_of
from venues.venue import Venue


def report(sim, game, numbers):
    finishers = [Finisher(n, place, sim.pick([0, 0, 1])) for place, n in enumerate(numbers, 1)]
    if len(finishers) > 2 and sim.chance(0.15):
        finishers[2] = Finisher(numbers[2], 2)
    result = ResultReport(len(finishers) + sim.pick([0, 0, 2]), tuple(finishers), sim.typed())
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    by = sim.pick([sim.office(), sim.staff(game.venue), sim.staff(game.venue)])
    seen = sim.revision_seen(game)
    sim.do(save_result, by, game, result, based_on=seen, reason="Corrected")


@move(5)
def a_result_is_typed(sim):
    played = sim.state.results
    game = sim.game(-14, 0, lambda row: row.id not in played and not (row.playoff or row.cancelled))
    here = [e.player_id for e in sim.state.entries.values() if e.game_id == game.id]
    numbers = list(dict.fromkeys(here[:4] + sim.some(sim.numbers_in_use(), 5)))
    report(sim, game, sim.random.sample(numbers, len(numbers)))


@move(3)
def a_result_is_corrected(sim):
    game = sim.played_game()
    numbers = [each.player_id for each in current_result(game).placings]
    numbers = list(dict.fromkeys([*numbers[1:], sim.player().id]))
    report(sim, game, sim.random.sample(numbers, len(numbers)))


@move(1)
def a_result_is_voided(sim):
    game = sim.played_game()
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    sim.do(void_result, sim.office(), game, based_on=sim.revision_seen(game), reason=sim.typed())


@move(1)
def an_earlier_revision_is_restored(sim):
    game = sim.game(
        where=lambda row: any(r.game_id == row.id for r in sim.state.revisions.values())
    )
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    revision, seen = sim.pick(revisions_of(game)), sim.revision_seen(game)
    sim.do(restore_revision, sim.office(), revision, based_on=seen, reason=sim.typed())


@move(1)
def a_result_is_moved_to_its_night(sim):
    game = sim.played_game()
    night = sim.pick([sim.day(-10, 0), sim.game(-14, 0).date])
    to = sim.pick([*games_without_result(game.venue, night), time(18)])
    sim.allow(RESULT, [game.id])
    sim.allow(NIGHT, [game.id])
    if getattr(to, "id", None) in {each.game_id for each in sim.state.books.values()}:
        sim.allow(CASH)  # someone may be on both lists
    seen = sim.revision_seen(game)
    sim.do(move_result, sim.office(), game, night, to, based_on=seen, reason=sim.typed())


@move(1)
def a_game_is_given_another_worth(sim):
    worth = {"multiplier": Decimal(sim.pick([1, 2, "1.5"])), "counts": sim.chance(0.8)}
    game = sim.game()
    sim.do(edit_game, sim.office(), game, title=game.title, reason="Agreed", **worth)


@move(1)
def a_result_is_disputed_or_the_dispute_settled(sim):
    if sim.chance(0.4):
        said = {"message": sim.typed(), "reporter": "", "client": sim.typed()}
        sim.do(file_dispute, sim.visitor(), sim.played_game(), **said)
    else:
        dispute = sim.any(Dispute, lambda row: not row.resolved_at)
        sim.do(resolve_dispute, sim.office(), dispute, sim.typed())


def _import_places(sim, game, names):
    """A file with places only. Whoever stays in the result keeps their knockouts."""
    if game.venue.merged_into and game.id not in sim.state.results:
        raise NothingToDo  # its venue's name now means the kept venue's game
    where = f"{game.date},{game.venue.name},{game.number}"
    lines = [f"{where},{name},{place}" for place, name in enumerate(names, 1)]
    text = "\n".join(["date,venue,game,player,place", *lines])
    contents = read_files([(Upload("results.csv", text.encode()), ReadOptions())])
    number, before = game.id, _knockouts(sim, game.id)
    sim.allow(CASH)
    sim.allow(RESULT, [number])
    _, run = sim.do(import_contents, sim.office(), contents)
    after = _knockouts(sim, number)
    if lost := [each for each in before.keys() & after.keys() if before[each] != after[each]]:
        raise LawBroken(f"nothing_typed_is_lost_unannounced\nThe knockouts of {lost} are gone.")
    if run is None:
        raise NothingToDo
    return run


def _knockouts(sim, game):
    _, placings = sim.state.results.get(game, (None, []))
    return {each.player_id: each.knockouts for each in placings}


def _import_any(sim, leaving_out=()):
    game = sim.game(-14, 0, lambda row: not row.playoff and row.id not in leaving_out)
    numbers = dict.fromkeys([*_knockouts(sim, game.id), *sim.some(sim.numbers_in_use(), 3)])
    names = [sim.state.players[number].name for number in numbers]
    return _import_places(sim, game, sim.random.sample(names, len(names)))


@move(0.7)
def a_file_is_imported(sim):
    _import_any(sim)


@move(0.4)
def a_file_is_imported_by_mistake(sim):
    # A finalist who qualifies anew is checked in, though the host had taken them off the list.
    a_finalist_is_off = {
        link.game_id
        for link in sim.all(Qualifier)
        if finalists(link.final) - {each.player for each in entries_of(link.final)}
    }
    with sim.undone():
        sim.do(undo_import, sim.office(), _import_any(sim, a_finalist_is_off))


@move(0.3)
def an_earlier_import_is_undone(sim):
    run, reopen = sim.any(ImportRun), sim.chance(0.3)
    sim.allow(CASH)
    sim.allow(RESULT, _imported_games(sim, run))
    if reopen:
        sim.allow(STANDINGS)
    sim.do(undo_import, sim.office(), run, reopen=reopen)


def _imported_games(sim, run):
    own = (each for each in sim.state.imported_revisions.values() if each.run_id == run.id)
    return [sim.state.revisions[each.revision_id].game_id for each in own]


@move(1.5)
def a_phone_sends_its_draft(sim):
    game = sim.game(-7, 0, lambda row: not row.playoff)
    who = [*sim.some(sim.numbers_in_use(), 4), a_newcomer(sim)]
    bonuses = [(), *((kind.label,) for kind in bonus_kinds())]
    lines = tuple(
        DraftLine(each, place, guest=sim.chance(0.1), bonuses=sim.pick(bonuses))
        for place, each in enumerate(sim.some(who, 5), 1)
    )
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    how = {"based_on": sim.revision_seen(game), "reason": "Corrected", "early": True}
    sim.do(save_draft, sim.staff(game.venue), game, ResultDraft(lines), **how)


@move(0.3)
def a_bonus_is_offered_or_dropped(sim):
    if sim.chance(0.3):
        sim.do(remove_bonus_kind, sim.office(), sim.any(BonusKind))
    else:
        sim.do(add_bonus_kind, sim.office(), f"Bonus {next(sim.numbers)}", Decimal(3))


@move(0.6)
def a_program_reports_a_result(sim):
    if not sim.state.api_tokens or sim.chance(0.2):
        name = f"Token {next(sim.numbers)}"
        sim.do(make_token, sim.office(), name, sim.any(Account), sim.all(Venue))
    token, game = sim.any(ApiToken), sim.game(-7, 0, lambda row: not row.playoff)
    if sim.chance(0.1):
        sim.do(revoke_token, sim.office(), token)
    numbers = sim.some(sim.numbers_in_use(), 4)
    placings = [ReportedPlacing(player=n, place=place) for place, n in enumerate(numbers, 1)]
    sent = ReportedResult(based_on=sim.revision_seen(game), entrants=4, placings=placings)
    sim.allow(CASH)
    sim.allow(RESULT, [game.id])
    sim.do(report_with_token, token, sim.clock.now, game, sent, str(next(sim.numbers)))
