"""`barleague check`: finds stored figures and records that disagree with the facts, and repairs."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import func, select

from core.accounts import Account, Login, OneTimeLink
from core.audit import Actor
from core.database import db, operation
from core.formats import format_number, pluralize
from core.profile import the_league
from league.contacts.models import PlayerLogin
from league.games.bans import apply_bans, game_of, is_banned_from, places_of
from league.games.billing import GameBill, bill_games
from league.games.calendar.changes import sign_ins_to_clear
from league.ledger.payments import HAS_BOOKS
from league.ledger.settlement import settle_games
from league.money.check_books import book_differences, buy_ins_counted_twice
from league.office.billing.invoices import invoice_differences
from league.office.players.transfer import moved_seats
from league.office.playoffs.summaries import has_current_playoffs
from league.playoffs.models import Playoff, Ruling, Seat
from league.playoffs.queries import HELD, PLAYED, first_stage, players_in_results
from league.playoffs.season_record import Standings
from league.playoffs.stacks import set_stacks, stacks_of, stacks_stand
from league.seasons.coverage import all_seasons
from league.seasons.models import Season
from league.standings.boards import boards_of
from league.standings.load_facts import count_games
from league.standings.rebuild import rebuild_standings
from league.standings.rescoring import rescore
from league.standings.rows import read_standings
from league.standings.scoring_terms import ScoringTerms
from scoring.ranking import Standing
from venues.game import Game
from venues.players.models import IN_USE, Ban, Player
from venues.results.models import Placing, Revision
from venues.results.revisions import HAS_RESULT, was_reported
from venues.signin.models import Entry

CheckPart = tuple[Callable[..., Iterator[str]], *tuple[Any, ...]]  # a function, and its arguments
_TO_PLAY = select(Playoff).where(Playoff.seats.any(), ~PLAYED).order_by(Playoff.id)


def find_differences() -> Iterator[str]:
    """Yield a sentence for each stored figure or record that the facts do not give."""
    for check, *arguments in parts_of_check():
        yield from check(*arguments)


def parts_of_check() -> Iterator[CheckPart]:
    """Yield the check in pieces, each of which can be run alone."""
    yield (tie_differences,)
    for season in db.session.scalars(select(Season.id).order_by(Season.id)).all():
        yield season_differences, season
    yield (stack_differences,)
    for game in db.session.scalars(select(Game.id).where(HAS_BOOKS).order_by(Game.id)).all():
        yield book_differences, game
    yield (buy_ins_counted_twice,)
    yield (places_held_under_a_ban,)
    yield (logins_without_an_owner,)
    yield (sign_ins_from_another_night,)
    yield (struck_players_with_a_seat,)
    yield (results_without_a_bill,)
    yield (invoice_differences,)


def repair(by: Actor) -> None:
    """Recompute all that is derived, except in closed seasons."""
    for player in banned_players():
        apply_bans(by, player)
    settle_games(by)
    bill_games()
    for season in all_seasons():
        if not season.closed:
            rescore(season)
    repair_stacks(by)


def season_differences(season_id: int) -> Iterator[str]:
    """Rebuild a season's standings from its results, and compare the stored rows and seats."""
    season = db.session.get_one(Season, season_id)
    rebuilt = rebuild_standings(ScoringTerms.of(season))
    yield from _row_differences(season, rebuilt)
    yield from _game_count_differences(season)
    if season.closed:
        yield from _seat_differences(season, rebuilt)


def tie_differences() -> Iterator[str]:
    holders = func.count()
    wrong = (
        select(Placing.revision_id, Placing.place)
        .where(Placing.place.is_not(None))
        .group_by(Placing.revision_id, Placing.place)
        .having((func.min(Placing.tied) != holders) | (func.max(Placing.tied) != holders))
    )
    for revision_id, place in db.session.execute(wrong):
        game = db.session.get_one(Revision, revision_id).game
        yield f"{game.label}: the number of players who share place {place} is stored wrongly."


def stack_differences() -> Iterator[str]:
    for playoff in db.session.scalars(_TO_PLAY).all():
        for seat, chips in _wrong_stacks(playoff).items():
            yield (
                f"{playoff.season.name}, {playoff.name}, player {seat.player_id}: the stack is "
                f"stored as {format_number(seat.chips)}, "
                f"but the standings and rulings give {format_number(chips)}."
            )


@operation
def repair_stacks(by: Actor) -> None:
    """Correct the stacks of the playoffs that are still to come."""
    seasons = select(Season.id).where(has_current_playoffs(the_league().today(by.now)))
    for playoff in db.session.scalars(_TO_PLAY.where(Playoff.season_id.in_(seasons))).all():
        set_stacks(by, playoff, {s.player_id: n for s, n in _wrong_stacks(playoff).items()})


def banned_players() -> list[Player]:
    """List everyone with a ban that was not lifted, whether or not it has run out."""
    banned = Player.id.in_(select(Ban.player_id).where(~Ban.lifted))
    return list(db.session.scalars(select(Player).where(banned).order_by(Player.id)))


def places_held_under_a_ban() -> Iterator[str]:
    for player in banned_players():
        for place in places_of(player):
            game = game_of(place)
            if is_banned_from(player, game):
                what = "a place in line" if isinstance(place, Entry) else "a reservation"
                yield f"{game.label}: player {player.id} is banned, but holds {what}."


def logins_without_an_owner() -> Iterator[str]:
    for model, what in ((Login, "a login"), (OneTimeLink, "a password link")):
        disabled = select(Account.id).join(model).where(Account.disabled).distinct()
        for account in db.session.scalars(disabled):
            yield f"Account {account} is disabled, but has {what}."
    for player in db.session.scalars(select(Player.id).join(PlayerLogin).where(~IN_USE).distinct()):
        yield f"Player {player} was merged or anonymized, but has a login."


def sign_ins_from_another_night() -> Iterator[str]:
    """Find sign-ins made before their game was moved. A moved result rightly brings its own."""
    moved = select(Game, Game.night_changed_at).where(Game.night_changed_at.is_not(None))
    moved = moved.where(~Game.took_moved_result, ~HAS_RESULT).order_by(Game.id)
    for game, at in db.session.execute(moved).all():
        if early := [each for each in sign_ins_to_clear(game) if at and each.signed_in_at < at]:
            yield (
                f"{game.label}: {pluralize(len(early), 'player')} checked in before it was moved "
                "to this night. Take them off its check-in list."
            )


def struck_players_with_a_seat() -> Iterator[str]:
    same = (Ruling.playoff_id == Seat.playoff_id) & (Ruling.player_id == Seat.player_id)
    for seat in db.session.scalars(
        select(Seat).join(Ruling, same).where(Ruling.kind == "strike", HELD)
    ):
        yield f"{seat.playoff.name}: player {seat.player_id} is struck, but holds a seat."


def results_without_a_bill() -> Iterator[str]:
    unbilled = select(Game).where(HAS_RESULT, Game.id.not_in(select(GameBill.game_id)))
    for game in db.session.scalars(unbilled.order_by(Game.id)):
        yield f"{game.label}: who ran it is not stored."


def _row_differences(season: Season, rebuilt: Standings) -> Iterator[str]:
    stored = {
        b.scope: [row.standing for row in read_standings(season, b)] for b in boards_of(season)
    }
    for board in {**stored, **rebuilt}:
        have, want = _by_player(stored.get(board, ())), _by_player(rebuilt.get(board, ()))
        for player in sorted(have.keys() | want.keys()):
            if (is_now := have.get(player)) != (should_be := want.get(player)):
                yield (
                    f"{season.name}, {board.slug}, player {player}: "
                    f"stored as {_in_words(is_now)}, but the results give {_in_words(should_be)}."
                )


def _game_count_differences(season: Season) -> Iterator[str]:
    terms = ScoringTerms.of(season)
    for board in boards_of(season):
        if board.games not in (None, games := count_games(terms, board.scope)):
            yield f"{season.name}, {board.slug}: {board.games} games are stored, but {games} count."


def _seat_differences(season: Season, rebuilt: Standings) -> Iterator[str]:
    boards = {board.key: _by_player(rows) for board, rows in rebuilt.items()}
    merged = moved_seats()
    for playoff in first_stage(season):
        if season.reopened_at and any(was_reported(each.game) for each in playoff.flights):
            continue  # its field is history, whatever was corrected since
        for seat in (seat for seat in playoff.field if seat.id not in merged):
            for earned in seat.qualifications:
                if (source := earned.source) is None or earned.reason == "refill":
                    continue
                if source.tag and source not in boards:
                    continue  # a board's tagged games are ranked only while a field is made
                row = boards.get(source, {}).get(seat.player_id)
                stored = (earned.rank, earned.points, earned.wins)
                if row is None or stored != (row.rank, row.total.points, row.total.wins):
                    yield (
                        f"{season.name}, {playoff.name}, player {seat.player_id}: seeded from "
                        f"rank {earned.rank}, but the results give {_in_words(row)}."
                    )


def _by_player(standings: Sequence[Standing]) -> dict[int, Standing]:
    return {standing.total.player: standing for standing in standings}


def _in_words(standing: Standing | None) -> str:
    if standing is None:
        return "no row"
    total = standing.total
    return (
        f"rank {standing.rank} with {total.points} points "
        f"({total.games} games, {total.wins} wins, {total.knockouts} knockouts)"
    )


def _wrong_stacks(playoff: Playoff) -> dict[Seat, int]:
    """Map wrong seats to their right stacks."""
    if stacks_stand(playoff):
        return {}
    if playoff.stage > 1 and playoff.rules.stacks_differ and not playoff.by_hand:
        return {}  # it follows its feeders' corrections only when the scheduler next runs
    played, merged = players_in_results(playoff), moved_seats()
    seats = [s for s in playoff.field if s.player_id not in played and s.id not in merged]
    stacks = stacks_of(playoff, [seat.player_id for seat in seats])
    return {seat: stacks[seat.player_id] for seat in seats if seat.chips != stacks[seat.player_id]}
