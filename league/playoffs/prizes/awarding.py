"""Awards a flight's prizes from its result, and applies the office's decisions about them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.outbox.queue import withdraw
from core.refusal import Refusal
from league.playoffs.eligibility import ineligible_players, office_reason
from league.playoffs.fields import rulings_of
from league.playoffs.models import Flight
from league.playoffs.prizes.letters import VOUCHER_MAIL, WITHDRAWN, mail_contested
from league.playoffs.prizes.models import Award, Prize, PrizeRuling
from league.playoffs.prizes.queries import awards_in, prize_rulings, prizes_of, titles_by_place
from league.playoffs.prizes.vouchers import new_voucher
from scoring.playoffs.pools import STRUCK
from venues.players.models import Player
from venues.results.models import Placing, Revision
from venues.results.revisions import current_result


class PrizeTie(NamedTuple):
    players: list[int]
    places: range  # whose prizes wait for it to be settled


class PrizeOrder(NamedTuple):
    places: dict[int, int]  # by player, the place whose prizes they take
    ties: list[PrizeTie]


@dataclass(frozen=True)
class PrizesDue:
    """Who should have each prize, according to a flight's result."""

    placings: dict[int, Placing]  # by player number, best first
    winners: dict[Prize, Player]
    ties: list[PrizeTie]
    barred: dict[int, str]  # why, for the office only


@operation
def award_prizes(by: Actor, flight: Flight, why: str) -> None:
    """Bring a flight's awards into line with its result. Idempotent.

    An award that is no longer due is voided, with `why`. If it was collected, it is contested
    instead, and nobody else gets that prize until the office decides. The rest are then given.
    """
    owed, awards = list(prizes_due(flight).winners.items()), awards_in(flight)
    for award in [each for each in awards if not each.voided_at]:
        if match := _matching_prize(award, owed):
            owed.remove(match)
            award.prize, award.contested = match[0], False
        elif award.collected_at:
            _contest(by, award, why)
        else:
            void_award(by, award, why)
    contested = [award for award in awards if award.contested]
    for prize, player in owed:
        if not any(each.prize is prize or each.player is player for each in contested):
            _give(by, flight, prize, player, awards)


def prizes_due(flight: Flight) -> PrizesDue:
    result, prizes = current_result(flight.game), prizes_of(flight.playoff)
    if result is None:
        return PrizesDue({}, {}, [], {})
    rulings = prize_rulings(flight)
    barred = _ineligible(flight, result)
    barred |= {each.player_id: each.reason for each in rulings if each.kind == "passed_over"}
    placings = {each.player_id: each for each in result.placings if each.place}
    order = prize_order(
        {player: placing.place or 0 for player, placing in placings.items()},
        titles_by_place(prizes),
        barred,
        [each.player_id for each in rulings if each.kind == "ahead"],
    )
    takers = {place: placings[player].player for player, place in order.places.items()}
    winners = {prize: takers[prize.place] for prize in prizes if prize.place in takers}
    return PrizesDue(placings, winners, order.ties, barred)


def prize_order(
    finish: Mapping[int, int],
    prizes: Mapping[int, object],
    barred: Collection[int] = (),
    ahead: Sequence[int] = (),
) -> PrizeOrder:
    """Work out which finisher takes which place's prizes, moving up those below anyone barred.

    `ahead` settles ties, its first player first. A prize cannot be split, so tied players get
    nothing until then, unless all the places that they cover win the same.
    """

    def level(player: int) -> tuple[int, int]:
        return finish[player], ahead.index(player) if player in ahead else len(ahead)

    order, place = PrizeOrder({}, []), 1
    line = sorted(finish.keys() - barred, key=lambda player: (level(player), player))
    for _, level_players in groupby(line, level):
        players = list(level_players)
        covered = range(place, place + len(players))
        if any(prizes.get(each) != prizes.get(place) for each in covered):
            order.ties.append(PrizeTie(players, covered))
        elif place in prizes:
            order.places.update(zip(players, covered, strict=True))
        place = covered.stop
    return order


@operation
def void_award(by: Actor, award: Award, why: str) -> None:
    award.voided_at, award.void_reason, award.contested = by.now, why, False
    audit.record(by, "voided the voucher for", award, reason=why)
    withdraw(by.now, VOUCHER_MAIL, award.id)


def voucher_last_day(award: Award) -> date | None:
    """Count a voucher's last day from its award, so that a late winner has the full time."""
    if award.last_day_by_hand:
        return award.expires_on
    days = award.prize.valid_days
    return award.flight.game.venue.tonight(award.awarded_at) + timedelta(days) if days else None


@operation
def pass_over(by: Actor, flight: Flight, player: Player, reason: str) -> None:
    """Move the prizes past a player to those below. They keep their place in the result."""
    due = prizes_due(flight)
    if player.id not in due.placings:
        raise Refusal(f"{player.name} has no place in the result of {flight.title}.")
    if player.id in due.barred:
        raise Refusal(f"{player.name} is already passed over.")
    _add_ruling(by, flight, player, "passed_over", reason, "passed a winner over in")
    award_prizes(by, flight, f"{player.name} was passed over")


@operation
def settle_tie(by: Actor, flight: Flight, player: Player, reason: str) -> None:
    """Put the player ahead of those they tied with, for the prizes only."""
    if not any(player.id in tie.players for tie in prizes_due(flight).ties):
        raise Refusal(f"No prize is waiting on a tie of {player.name}'s.")
    _add_ruling(by, flight, player, "ahead", reason, "settled a tie for a prize in")
    award_prizes(by, flight, "A tie was settled")


@operation
def undo_decision(by: Actor, flight: Flight, player: Player) -> None:
    if not _remove_ruling(flight, player):
        raise Refusal(f"There is no decision about {player.name} to undo.")
    audit.record(by, "undid a prize decision in", flight.playoff, {"player": (player.id, None)})
    award_prizes(by, flight, f"The decision about {player.name} was undone")


@operation
def undo_collection(by: Actor, award: Award) -> None:
    """Undo a collection, after a slip or a return. A contested prize then goes where it is due."""
    if award.collected_at is None:
        raise Refusal("This prize is not marked as collected.")
    award.collected_at = None
    audit.record(by, "undid the collection of", award)
    if award.contested:
        award_prizes(by, award.flight, "It was handed back")


@operation
def let_winner_keep(by: Actor, award: Award) -> None:
    """Let a player keep a contested prize. The rightful winner gets one as well."""
    if not award.contested:
        raise Refusal("This prize is not in question any more.")
    why = "It was no longer due, and the office let them keep it"
    void_award(by, award, why)
    award_prizes(by, award.flight, why)


def _ineligible(flight: Flight, result: Revision) -> dict[int, str]:
    """Find who was ineligible on the night or at the save. A later ban is the office's decision."""
    season, game = flight.playoff.season, flight.game
    barred = dict.fromkeys(rulings_of(flight.playoff, "strike"), STRUCK)
    played = [each.player_id for each in result.placings]
    for day in sorted({game.date, game.venue.tonight(result.saved_at)}):
        barred |= ineligible_players(season, season.rules, day, played)
    return {player: office_reason(why) for player, why in barred.items()}


def _matching_prize(award: Award, owed: list[tuple[Prize, Player]]) -> tuple[Prize, Player] | None:
    """Find the owed prize that an award covers. Places that win the same thing share vouchers."""
    same = [pair for pair in owed if _is_for(award, *pair)]
    return min(same, key=lambda pair: pair[0] is not award.prize, default=None)


def _is_for(award: Award, prize: Prize, player: Player) -> bool:
    return award.player is player and award.prize.title == prize.title


def _contest(by: Actor, award: Award, why: str) -> None:
    if audit.change(by, "put in question", award, {"contested": True}, reason=why):
        mail_contested(by, award, why)


def _give(by: Actor, flight: Flight, prize: Prize, player: Player, awards: list[Award]) -> None:
    """Award a prize. One that comes back keeps its number, and is not handed over a second time."""
    void = (each for each in awards if each.voided_at and _is_for(each, prize, player))
    award = next(void, None)
    keeps_last_day = award is not None and _lost_no_time(award, by.now)
    if award:
        award.prize, award.awarded_at, award.voided_at, award.void_reason = prize, by.now, None, ""
        audit.record(by, "gave back", award)
        withdraw(by.now, [WITHDRAWN], award.id)
    else:
        award = Award(prize=prize, flight=flight, player=player, awarded_at=by.now)
        award.voucher = new_voucher()
        audit.add(by, award)
    if not keeps_last_day:
        award.expires_on = voucher_last_day(award)


def _lost_no_time(void: Award, now: datetime) -> bool:
    """Whether a void voucher had expired anyway, or was voided only tonight."""
    since, tonight = void.voided_at or now, void.flight.game.venue.tonight
    return void.expired(since) or tonight(since) == tonight(now)


def _add_ruling(
    by: Actor, flight: Flight, player: Player, kind: str, reason: str, action: str
) -> None:
    if not reason.strip():
        raise Refusal("Give a reason.", field="reason")
    _remove_ruling(flight, player)
    db.session.add(PrizeRuling(flight_id=flight.id, player=player, kind=kind, reason=reason))
    audit.record(by, action, flight.playoff, {"player": (None, player.id)}, reason=reason)


def _remove_ruling(flight: Flight, player: Player) -> bool:
    ruling = next((each for each in prize_rulings(flight) if each.player is player), None)
    if ruling:
        db.session.delete(ruling)
        db.session.flush()
    return ruling is not None
