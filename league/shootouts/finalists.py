"""Who goes on from each qualifier, and keeping the final's sign-in list in step with that."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import select

from core import audit
from core.audit import Actor
from core.database import db, operation
from league.money.settling import settle
from league.shootouts.models import Qualifier
from venues.calendar.games import has_result
from venues.calendar.models import Game
from venues.floor.leaving import take_off
from venues.floor.log import append, floor_of
from venues.floor.places import final_exits
from venues.house_rules.stored import game_rules
from venues.players.bans import bans_at
from venues.players.models import Player
from venues.results.revisions import current_result
from venues.signin.entries import entries_of, reservations_of, sign_out
from venues.signin.models import Entry, Reservation
from venues.signin.reservations import cancel_reservation


def final_of(game: Game) -> Game | None:
    link = db.session.scalar(select(Qualifier).filter_by(game_id=game.id))
    return link.final if link else None


def qualifiers_of(final: Game) -> list[Game]:
    query = select(Game).join(Qualifier.game).where(Qualifier.final_id == final.id)
    return list(db.session.scalars(query.order_by(Game.date, Game.number)))


def going_on(game: Game) -> list[Player]:
    """The result's best places, as many as its tables send. All who tie for the last go on."""
    result = current_result(game)
    if result is None:
        return []
    seats = _seats_won(game, result.entrants)
    return [each.player for each in result.placings if each.place and each.place <= seats]


def finalists(final: Game) -> set[Player]:
    return {player for game in qualifiers_of(final) for player in going_on(game)}


def not_a_finalist(player: Player) -> str:
    return f"{player.name} has not gone on from a qualifier, and this is the shootout's final."


def why_not_in_final(game: Game, player: Player) -> str:
    is_final = game_rules(game).event.kind == "shootout_final"
    return not_a_finalist(player) if is_final and player not in finalists(game) else ""


@operation
def fill_final(by: Actor, final: Game, before: Collection[Player]) -> None:
    """`before` are the finalists before a change. One whom the host took off stays off."""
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


def _send_on(by: Actor, final: Game, player: Player, *, consented: bool) -> None:
    """The qualifier's door stands for the final's. Whoever must still consent has a seat held."""
    audit.record(by, "sent a player on to", final, {"player": (None, player.id)})
    if consented or not game_rules(final).needs_consent:
        entry = Entry(game_id=final.id, player=player, waiting=False, signed_in_at=by.now)
        entry.consented = consented
        db.session.add(entry)
        cancel_reservation(by, final, player)
    elif all(each.player is not player for each in reservations_of(final)):
        db.session.add(Reservation(game=final, player=player, made_at=by.now))


def _seats_won(game: Game, entrants: int) -> int:
    floor = floor_of(game)
    if floor is None or floor.started_at is None:
        rules = game_rules(game)
        return rules.event.go_on * -(-entrants // rules.seating.table_size)
    seats = [floor.seats[each] for each in floor.alive]
    seats += [out.seat for out in final_exits(floor).values()]
    sizes = Counter(seat.table for seat in seats)
    return sum(min(size, floor.rules.event.go_on) for size in sizes.values())
