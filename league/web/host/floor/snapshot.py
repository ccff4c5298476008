"""What a host's phone is told about the floor."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from core.audit import Actor, AuditEntry
from core.database import db
from core.refusal import Refusal
from league.floor.door import unseated
from league.floor.finishing import is_confirmed
from league.floor.moving import tables_mark
from league.floor.running import RANDOM
from league.floor.telling import PENALTIES, Namer, floor_namer, listed, notice_length
from league.floor.timeline import timeline
from league.money.bubble import ladder_of
from league.web.formats import hour
from league.web.host.floor.advice import card
from league.web.host.snapshots import Json, why_locked
from venues.calendar.models import Game
from venues.floor import entering, events, leaving
from venues.floor.balancing import halted
from venues.floor.drawing import chairs
from venues.floor.log import floor_of, log_length
from venues.floor.places import final_exits, knockouts, places
from venues.floor.state import Floor
from venues.house_rules.stored import game_rules
from venues.results.revisions import current_result

Hour = Callable[[datetime], str]

_WAYS = {
    "no_show": "never came",
    "withdrew": "withdrew",
    "away_too_long": "away too long",
    "disqualified": "disqualified",
    "ejected": "ejected",
    "counted": "by chip count",
}


def mark(game: Game) -> int:
    """It rises with every event, and with every sign-in and result, since those are audited."""
    return log_length(game) + (db.session.scalar(select(func.max(AuditEntry.id))) or 0)


def snapshot(by: Actor, game: Game) -> Json:
    floor = floor_of(game) or Floor(game_rules(game))
    outside, rules = unseated(game, floor), floor.rules
    name = floor_namer(floor, (entry.player_id for entry in outside))
    at = partial(_hour, ZoneInfo(game.venue.timezone))
    # While the host is still filling the tables, they are bound to be uneven.
    filling = floor.stage == "seating" and any(not entry.waiting for entry in outside)
    result = current_result(game)
    locked = "This game has its result already." if result and not floor.log else ""
    return {
        "mark": mark(game),
        "events": len(floor.log),
        "seen": tables_mark(floor),
        "stage": floor.stage,
        "locked": locked or why_locked(by, game),
        "result": result and ("confirmed" if is_confirmed(floor, result) else "differs"),
        "clock": timeline(floor),
        "average": floor.average_stack,
        "announcement": floor.announcement,
        "handForHand": floor.hand_for_hand,
        "bubble": _bubble(game, floor),
        "halted": halted(floor),
        "notices": list(_notices(floor, by.now, name, at)),
        "advice": None if filling else card(floor, name),
        "closed": entering.why_closed(floor, by.now),
        "docked": entering.docking(floor, by.now),
        "outside": [
            {"id": entry.player_id, "name": name(entry.player_id), "waiting": entry.waiting}
            for entry in outside
        ],
        "players": list(_players(floor, by.now, name, at)),
        "house": {
            "stack": rules.stack.total,
            "chairs": chairs(rules.seating, 1),
            "hostPicks": rules.seating.draw == "host",
            "late": rules.entry.late,
            "alternates": rules.entry.alternates,
            "bounties": rules.money.has_bounties,
            "handForHand": rules.play.hand_for_hand,
            "betterHand": rules.play.same_chips == "better_hand",
            "tablesTie": rules.play.other_tables == "tie",
            "withdrawal": rules.play.withdrawal if leaving.withdrawal_needs_count(floor) else "",
        },
    }


def _bubble(game: Game, floor: Floor) -> Json | None:
    """A prompt to begin hand-for-hand, or to end it."""
    if floor.stage != "playing" or not floor.rules.play.hand_for_hand:
        return None
    ladder = ladder_of(game, floor) if len(floor.tables) > 1 or floor.hand_for_hand else None
    if ladder and ladder.to_go == 1 and not floor.hand_for_hand:
        said = f"On the bubble: {ladder.left} left, {len(ladder.prizes)} paid."
        return {"text": said, "on": True}
    if ladder and not ladder.to_go and floor.hand_for_hand:
        return {"text": "Everyone left is in the money.", "on": False}
    return None


def _players(floor: Floor, now: datetime, name: Namer, at: Hour) -> Iterator[Json]:
    placed, exits, counts = places(floor), final_exits(floor), knockouts(floor)
    overdue = leaving.overdue(floor, now)
    for stack in floor.posted:
        yield {"id": stack, "name": "Posted stack", "posted": True, **floor.seats[stack]._asdict()}
    for player, contender in floor.players.items():
        out = exits.get(player)
        seat = out.seat if out else floor.seats.get(player)
        if seat is None:  # taken off, after an entry that was not their first
            continue
        about: Json = {
            "out": out is not None,
            "order": out and out.order,
            "place": placed.get(player),
            "how": out and _WAYS.get(out.how),
            "by": out and out.by,
            "knockouts": counts[player],
            "accessible": contender.accessible,
            "away": bool(contender.away_since or contender.absent),
            "overdue": player in overdue,
            "note": _note(floor, player, at),
            "penalties": list(_penalties(floor, player, at)),
            "offers": list(_offers(floor, player, now)),
        }
        known = {"id": player, "name": name(player), "entry": contender.entries, **seat._asdict()}
        yield known | {key: value for key, value in about.items() if value}


def _note(floor: Floor, player: int, at: Hour) -> str:
    contender = floor.players[player]
    if player not in floor.seats:
        return ""
    if contender.gone:
        return "left, blinded off"
    if due := leaving.due_back(floor, player):
        return f"due by {at(due)}"
    if contender.absent or contender.away_since:
        return "not here yet" if contender.absent else "away"
    return "penalty" if contender.penalties and contender.penalties[-1].hands else ""


def _penalties(floor: Floor, player: int, at: Hour) -> Iterator[str]:
    for number, when, event in floor.log if floor.players[player].penalties else ():
        if number in floor.undone:
            continue
        if isinstance(event, events.Penalised) and event.player == player:
            hands = f" ({event.hands} hands)" if event.hands > 1 else ""
            yield f"{at(when)}: {PENALTIES[event.penalty]}{hands}. {event.offence}."


def _offers(floor: Floor, player: int, now: datetime) -> Iterator[Json]:
    """Ways to more chips. Each is offered just when the floor's own rule would allow it."""
    if player not in floor.seats:
        again = partial(entering.enter, floor, entering.Arrival(player), now, RANDOM)
        if floor.rules.entry.re_entries and _allowed(again):
            yield {"action": "seat", "label": "Enter again"}
        return
    for bonus in floor.rules.stack.bonuses:
        if not bonus.on_time and _allowed(partial(entering.give_bonus, floor, player, bonus.name)):
            had = floor.players[player].bonuses.count(bonus.name)
            label = f"{bonus.name} +{bonus.chips:,}" + (f" (had {had})" if had else "")
            yield {"action": "bonus", "name": bonus.name, "label": label}
    if _allowed(partial(entering.rebuy, floor, player, now)):
        yield {"action": "rebuy", "label": "Rebuy"}
    if _allowed(partial(entering.add_on, floor, player, now)):
        yield {"action": "add_on", "label": "Add-on"}


def _allowed(decide: Callable[[], object]) -> bool:
    try:
        decide()
    except Refusal:
        return False
    return True


def _notices(floor: Floor, now: datetime, name: Namer, at: Hour) -> Iterator[str]:
    if floor.stage == "overnight":
        yield f"Day {floor.day} is over, and the chips are counted."
    if floor.stage != "playing":
        return
    if floor.notice:
        given, notice = floor.notice
        yield f"Notice was given at {at(given)}: the {notice.ends} ends in {notice_length(notice)}."
    if late := leaving.overdue(floor, now):
        yield f"Time is up for {listed(map(name, late))}. Tap the name to remove the chips."
    if floor.posted and entering.why_closed(floor, now):
        yield "Late entry has closed. Tap each posted stack to remove it."


def _hour(zone: ZoneInfo, instant: datetime) -> str:
    return hour(instant.astimezone(zone).time())
