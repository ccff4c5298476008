"""What must hold after every step, whatever the step was."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import select

from core.database import db
from league.games.bans import ban_notices
from league.ledger.accounts import MoneyKind
from league.office.check import parts_of_check
from league.office.reports.hosted_games import billed_games
from league.office.reports.periods import Period
from league.playoffs.eligibility import unbanned_field
from league.playoffs.models import Playoff
from league.playoffs.shootouts import finalists
from league.seasons.models import Season
from league.standings.boards import boards_of
from league.standings.rows import read_boards
from venues.game import Game
from venues.house_rules.stored import game_rules

# What a move may be allowed to change.
ANYTHING, CASH, NIGHT, NUMBERS = "anything", "cash", "night", "numbers"
HOST, RESULT, STANDINGS, TYPED = "host", "result", "standings", "typed"

TYPED_WORDS = re.compile(r"typed \d+\.")
_ALWAYS = Period(date(2000, 1, 1), date(2100, 1, 1))
_COPIES = {"qualifications", "imported_records", "merges", "used_keys"}


class LawBroken(AssertionError):
    pass


@dataclass
class Link:
    """A link or login that was handed out. `opens()` says whether it still works."""

    what: str
    table: str
    owner: int
    address: str
    opens: Any
    ended: bool = False


def hold(sim, before, after):
    for law in (
        the_stored_league_passes_its_check,
        each_payment_counts_once,
        a_banned_player_has_no_unflagged_seat,
        no_link_outlives_its_address_or_account,
        a_sign_in_stays_on_its_night,
        a_played_game_keeps_its_rules_and_host,
        final_standings_stay,
        an_issued_invoice_stays,
        a_result_changes_only_when_someone_means_it_to,
        nothing_typed_is_lost_unannounced,
        an_erased_photo_stays_erased,
    ):
        _report(law, list(law(sim, before, after)))


def an_erased_photo_stays_erased(sim, before, after):
    erased = {row.key for state in (before, after) for row in state.erased_photos.values()}
    for photo in after.winner_photos.values():
        if photo.key in erased or after.players[photo.player_id].anonymised_at:
            yield f"Photo {photo.id} is still there."


def the_stored_league_passes_its_check(sim, before, after):
    """Standings, fields, stacks and books are what the facts give, and bans hold."""
    for part in after.reading(parts_of_check):
        yield from after.reading(*part)


def each_payment_counts_once(sim, before, after):
    if "ledger_entries" in after.changed and not sim.allows(CASH):
        # A season's dates can put a game back, which then follows its sign-in list again.
        off = {game.id for game in before.games.values() if game.cancelled}
        back = {game.id for game in after.games.values() if game.id in off and not game.cancelled}
        was, now = (
            sum(cents for game, cents in cash(state).items() if game not in back)
            for state in (before, after)
        )
        if was != now:
            yield f"No money changed hands, but the cash went from {was} to {now}."


def a_banned_player_has_no_unflagged_seat(sim, before, after):
    if not after.changed & {"bans", "entries", "seats", "games", "revisions"}:
        return
    for ban in (each for each in after.bans.values() if not each.lifted):
        last_day, theirs = ban.ends_on or date.max, _rows_of(after, ban.player_id)
        for game in (after.games[entry.game_id] for entry in theirs("entries")):
            barred = (
                ban.venue_id in (None, game.venue_id) and ban.starts_on <= game.date <= last_day
            )
            if barred and game.id not in after.results:
                name = after.players[ban.player_id].name
                if not any(name in each for each in ban_notices(db.session.get(Game, game.id))):
                    yield f"Game {game.id}: its host is not told that {name} is banned."
        for seat in theirs("seats") if ban.venue_id is None and ban.ends_on is None else ():
            flights = [f.game_id for f in after.flights.values() if f.playoff_id == seat.playoff_id]
            nights = [after.games[each].date for each in flights]
            if nights and min(nights) >= ban.starts_on and not after.results.keys() & flights:
                shown = unbanned_field(db.session.get(Playoff, seat.playoff_id), sim.clock.now)
                if seat.id in {each.id for each in shown}:
                    yield f"Playoff {seat.playoff_id} shows player {ban.player_id}, who is banned."


def _rows_of(state, player):
    return lambda table: [row for row in state.tables[table].values() if row.player_id == player]


def no_link_outlives_its_address_or_account(sim, before, after):
    if not after.changed & {"players", "accounts"}:
        return
    for link in sim.links:
        owner = after.tables[link.table].get(link.owner)
        gone = owner is None or owner.email != link.address or getattr(owner, "disabled", False)
        if gone and link.opens():
            yield f"The {link.what} of {link.table} {link.owner} at {link.address} still works."
        link.ended = gone
    sim.links = [each for each in sim.links if not each.ended or sim.chance(0.7)][-25:]


def a_sign_in_stays_on_its_night(sim, before, after):
    for number in before.entries.keys() & after.entries.keys():
        was, now = (state.games[state.entries[number].game_id] for state in (before, after))
        same_bar = now.venue_id in (was.venue_id, after.venues[was.venue_id].merged_into_id)
        if not (same_bar and was.date == now.date) and not sim.allows(NIGHT, was.id):
            earned = {each.id for each in finalists(db.session.get(Game, now.id))}
            if after.entries[number].player_id not in earned:  # a shootout's final keeps its field
                yield f"Check-in {number} went from {was.date} to {now.date}."


def a_played_game_keeps_its_rules_and_host(sim, before, after):
    for game in after.results:
        now = after.reading(_rules_played_under, game)
        kept = game in before.results and not sim.allows(ANYTHING)
        if kept and before.reading(_rules_played_under, game) != now:
            yield f"Game {game} has other house rules than it was played under."
    now = dict(after.reading(_hosts))
    for game, host in before.reading(_hosts):
        if now.get(game, host) != host and not sim.allows(HOST, game):
            yield f"Game {game} was run by account {host}, and now by {now[game]}."


def final_standings_stay(sim, before, after):
    now = {season: dict(after.reading(_final_standings, season)) for season in after.seasons}
    for season in before.seasons:
        for board, rows in before.reading(_final_standings, season):
            is_now = now.get(season, {}).get(board)
            if is_now != rows and not sim.allows(STANDINGS, season):
                yield f"Season {season}, {board}: {rows} became {is_now}."


def an_issued_invoice_stays(sim, before, after):
    if "invoices" in after.changed:
        was, now = (
            {(each.side, each.number, each.html) for each in state.invoices.values()}
            for state in (before, after)
        )
        yield from (f"Number {number} of {side} has changed." for side, number, _ in was - now)


def a_result_changes_only_when_someone_means_it_to(sim, before, after):
    if after.changed & {"revisions", "placings"}:
        named = not sim.allows(NUMBERS)
        now = _results(after, named=named)
        for game, result in _results(before, named=named).items():
            if now.get(game) != result and not sim.allows(RESULT, game):
                yield f"Game {game}: {result} became {now.get(game)}."


def nothing_typed_is_lost_unannounced(sim, before, after):
    tables = (after.changed & after.tables.keys()) - _COPIES
    for words in _typed_in(before, tables) - _typed_in(after, tables):
        if not sim.allows(TYPED, words) and words not in _typed_in(
            after, after.tables.keys() - _COPIES
        ):
            where = [name for name in tables if words in _typed_in(before, [name])]
            yield f"“{words}” is gone from {where}."


def a_refusal_changes_nothing(after):
    _report(a_refusal_changes_nothing, [f"{name} changed." for name in sorted(after.changed)])


def an_undo_gives_back_what_was_there(before, after):
    differences = [
        f"{name}: lost {list(before[name] - now)}, gained {list(now - before[name])}"
        for name, now in after.items()
        if now != before[name]
    ]
    _report(an_undo_gives_back_what_was_there, differences)


def what_people_see(state):
    """The league without its logs, its ids and whatever is marked as taken back."""

    def rows(table, columns, where=lambda row: True):
        found = filter(where, state.tables[table].values())
        return Counter(tuple(getattr(row, name) for name in columns.split()) for row in found)

    seasons, boards = state.seasons, state.boards
    live = {b.id for b in boards.values() if b.generation == seasons[b.season_id].generation}
    return {
        "players": rows(
            "players",
            "id name email phone notes born_on id_seen staff archived merged_into_id",
            lambda row: not row.staged,
        ),
        "venues": rows("venues", "id name archived"),
        "games": rows("games", "venue_id date time title multiplier counts tags cancelled"),
        "sign-ins": rows("entries", "game_id player_id waiting"),
        "reservations": rows("reservations", "game_id player_id"),
        "results": Counter(_results(state).items()),
        "totals": Counter(
            (boards[t.board_id].season_id, boards[t.board_id].slug, t.player_id, t.points, t.games)
            for t in state.totals.values()
            if t.board_id in live
        ),
        "adjustments": rows("adjustments", "season_id player_id label points"),
        "bans": rows("bans", "player_id venue_id reason", lambda row: not row.lifted),
        "e-mail choices": rows("mail_choices", "player_id playoffs news standings cancellations"),
        "seats": rows("seats", "playoff_id player_id chips answer"),
        "rulings": rows("rulings", "playoff_id player_id kind chips"),
        "awards": rows("awards", "prize_id player_id expires_on", lambda row: not row.voided_at),
        "books": Counter(each for each in _balances(state).items() if each[1]),
    }


def cash(state):
    """What each game's box should hold."""
    return {
        game: -cents for (game, account, _), cents in _balances(state).items() if account == "cash"
    }


def _balances(state):
    balances = Counter()
    for entry in state.ledger_entries.values():
        if entry.kind == MoneyKind.CARRIED_OVER and "jackpot" in (entry.source, entry.target):
            continue  # posted with the game's first money, whatever that is, and `check` holds it
        for account, sign in ((entry.source, -1), (entry.target, 1)):
            whose = entry.player_id if account == "player" else None
            balances[entry.game_id, account, whose] += sign * entry.cents
    return balances


def _report(law, problems):
    if problems:
        raise LawBroken("\n".join([law.__name__, *problems]))


def _results(state, *, named=True):
    return {
        game: (
            revision.entrants,
            revision.recap,
            *sorted((p.place or 0, p.knockouts, named and p.player_id) for p in placings),
        )
        for game, (revision, placings) in state.results.items()
    }


def _typed_in(state, tables):
    texts = (
        v for name in tables for row in state.tables[name].values() for v in row if type(v) is str
    )
    return set(TYPED_WORDS.findall(" ".join(texts)))


def _rules_played_under(game):
    yield game_rules(db.session.get(Game, game))


def _hosts():
    games = billed_games(_ALWAYS).c
    return map(tuple, db.session.execute(select(games.game_id, games.host_id)))


def _final_standings(number):
    season = db.session.get(Season, number)
    if season.closed or season.partly_closed:
        for board, rows in read_boards(season, boards_of(season)):
            if rows and (season.closed or (board.venue and season.closed_for(board.venue))):
                yield board.slug, {row.total.player: (row.rank, row.total.points) for row in rows}
