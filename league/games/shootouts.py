"""Linking qualifiers to a shootout's final, and keeping the final's sign-in list in step."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import delete

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.games.house_rules import change_rules
from league.ledger.pots import season_paid_at
from league.ledger.settlement import settle
from league.playoffs.shootouts import Qualifier, final_of, finalists, qualifiers_of
from venues.calendar.games import has_records
from venues.calendar.schedule import games_between
from venues.floor.leaving import take_off
from venues.floor.log import append, floor_of, has_started
from venues.game import Game
from venues.house_rules.rules import amended
from venues.house_rules.stored import game_rules
from venues.players.bans import bans_at
from venues.players.models import Player
from venues.results.revisions import has_result
from venues.signin.entries import entries_of, reserved_players, sign_out
from venues.signin.models import Entry, Reservation
from venues.signin.reservations import cancel_reservation
from venues.staff import may_host

_AHEAD = timedelta(weeks=5)


def possible_finals(by: Actor, game: Game) -> list[Game]:
    """List the venue's later games that are finals already, or ordinary and still empty."""

    def suits(other: Game) -> bool:
        if (other.date, other.number) <= (game.date, game.number):
            return False
        if other.cancelled or other.playoff or _has_begun(other) or final_of(other):
            return False
        if by.account and not may_host(by.account, other.venue, other.date, by.now):
            return False
        kind = game_rules(other).event.kind
        return kind == "shootout_final" or (kind == "standard" and not has_records(other))

    named = final_of(game)
    last = (named.date if named and named.cancelled else game.date) + _AHEAD
    return list(filter(suits, games_between(game.date, last, [game.venue])))


@operation
def set_final(by: Actor, game: Game, final: Game | None) -> None:
    """Set the final that a qualifier feeds. A final left with no qualifier becomes ordinary."""
    old = final_of(game)
    if final is old:
        return
    if old and _has_begun(old) and not old.cancelled:
        raise Refusal(f"The final at {old.label} has begun, so it stays.")
    if final and game_rules(game).event.kind != "shootout":
        raise Refusal("This is not a shootout's qualifier. Change that in the game's rules.")
    if final and season_paid_at(game):
        raise Refusal("A jackpot game pays out its season's pots, so it cannot feed a final.")
    if final and final not in possible_finals(by, game):
        raise Refusal("That game cannot be the final. Choose another.", field="final")
    before = {each: finalists(each) for each in (old, final) if each}
    db.session.execute(delete(Qualifier).filter_by(game_id=game.id))
    if final:
        db.session.add(Qualifier(game=game, final=final))
    change = (old and old.label, final and final.label)
    audit.record(by, "named the final of", game, {"final": change})
    for each, players in before.items():
        if _has_begun(each):  # and was then cancelled. Only its pool moves.
            settle(by, each)
            continue
        kind = "shootout_final" if qualifiers_of(each) else "standard"
        change_rules(by, each, amended(game_rules(each), event={"kind": kind}))
        sync_finalists(by, each, players)


@operation
def sync_finalists(by: Actor, final: Game, before: Collection[Player]) -> None:
    """Sign in the finalists who are new since `before`, and sign out those who no longer are.

    So a finalist whom the host took off the list stays off.
    """
    floor, now = floor_of(final), finalists(final)
    if has_result(final) or (floor and floor.started_at):
        return
    for player in set(before) - now:
        if floor and player.id in floor.seats:
            floor = append(by, final, floor, take_off(floor, player.id))
        sign_out(by, final, player)
        cancel_reservation(by, final, player)
    listed, banned = {each.player for each in entries_of(final)}, bans_at(final.venue, final.date)
    agreed = {e.player for game in qualifiers_of(final) for e in entries_of(game) if e.consented}
    for player in sorted(now - {*before, *listed}, key=lambda each: each.id):
        if player.id not in banned:
            _send_on(by, final, player, consented=player in agreed)
    settle(by, final)


def _has_begun(game: Game) -> bool:
    return has_result(game) or has_started(game)


def _send_on(by: Actor, final: Game, player: Player, *, consented: bool) -> None:
    """Sign a finalist in with no second check, or reserve their seat if they must consent."""
    audit.record(by, "sent a player on to", final, {"player": (None, player.id)})
    if consented or not game_rules(final).needs_consent:
        entry = Entry(game_id=final.id, player=player, waiting=False, signed_in_at=by.now)
        entry.consented = consented
        db.session.add(entry)
        cancel_reservation(by, final, player)
    elif player not in reserved_players(final):
        db.session.add(Reservation(game=final, player=player, made_at=by.now))
