"""A game's state as JSON for the host's phone. It holds only what sign-in needs of a player."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from flask import url_for
from sqlalchemy import ColumnElement

from core import clock
from core.audit import Actor
from core.database import db
from core.formats import format_number
from core.profile import change_count
from core.refusal import Refusal
from league.contacts.joiners import awaited_joiners
from league.contacts.models import Joiner
from league.games.bans import ban_notices
from league.games.calendar.agenda import night_span
from league.games.hosting.drafts import DraftLine, likelier_games
from league.games.hosting.newcomers import earlier_namesakes, newcomers_among
from league.games.hosting.no_shows import taken_off
from league.games.hosting.previews import points_table, saved_points
from league.games.hosting.signin import Door, known_players, opens_at
from league.games.hosting.under_age import lately_turned_away
from league.games.results import check_may_save, corrections_end
from league.games.tables.seating import Tables
from league.live.floor.timeline import milliseconds
from league.seasons.bonuses import bonus_kinds
from league.seasons.coverage import main_season
from league.web.host.winner_state import winner_state
from league.web.template_filters import day, hour, moment
from venues.game import Game, games_on
from venues.players.models import Player
from venues.players.records import Newcomer, find_newcomer, players_by_number
from venues.results.models import Revision
from venues.results.revisions import current_revision
from venues.signin.entries import earlier_games, earlier_players, entries_of, reserved_players
from venues.signin.models import Entry

Json = dict[str, Any]

# A phone with no connection knows only these. The page has them all, and each poll the likeliest.
_JOINERS_IN_PAGE, _JOINERS_IN_POLL = 1000, 40
_JOINED_LATELY = timedelta(weeks=2)


def fixed_state(by: Actor, game: Game) -> Json:
    """The state that does not change during the night. It is sent with the page."""
    door, season = Door(game, by.now), main_season(game)
    regulars, others = known_players(game)
    night = [each for each in games_on(game.venue, game.date) if not each.cancelled]
    earlier = [each for each in earlier_games(game) if not each.cancelled]
    bonuses = [] if game.playoff else bonus_kinds()
    prize_on = door.age_rule.grand_prize_on if door.age_rule.excepts_at(game.venue) else None
    return {
        "id": game.id,
        "label": game.label,
        "date": game.date.isoformat(),
        "past": game.date < game.venue.tonight(by.now),
        "startsAt": game.starts_at and milliseconds(game.starts_at),
        "endsAt": milliseconds(night_span(game.date, game.venue.timezone)[1]),
        "previous": earlier[-1].id if earlier else None,
        "playoff": game.playoff,
        "office": by.oversees(game.venue),
        "age": {"minimum": door.age_rule.minimum, "exceptionBy": prize_on and prize_on.isoformat()},
        "papers": {"everyGame": door.checks.id_every_game, "consent": door.checks.consent},
        "players": describe_joiners(door, _joiners(game, _JOINERS_IN_PAGE))
        + describe_players(door, [*regulars, *others]),
        "regulars": [_id(player) for player in regulars],
        "bonuses": [[kind.label, format_number(kind.points), kind.most] for kind in bonuses],
        "scoring": season
        and {
            "attendance": bool(season.rules.points.attendance),
            "oncePerNight": season.rules.points.attendance_per == "night",
            "staffAsGuests": season.rules.points.staff == "guest",
            "table": points_table(season, game),
        },
        "urls": {
            "page": url_for("host.game.show", game=game),
            "night": [url_for("host.game.show", game=each) for each in night],
            **{
                name: url_for(f"host.phone.{name}", game=game)
                for name in ("state", "search", "door", "read", "preview", "save")
            },
        },
    }


def live_state(by: Actor, game: Game) -> Json:
    """The state that changes during the night. It is sent with every response."""
    entries, earlier, current = entries_of(game), earlier_players(game), current_revision(game)
    placed = [placing.player for placing in current.placings] if current else []
    door = Door(game, by.now)
    # Without the banned, one of them could come in as a newcomer while the wifi is down.
    banned = [ban.player for ban in door.bans.values()]
    reserved = reserved_players(game)
    known = [*(entry.player for entry in entries), *earlier, *placed, *banned, *reserved]
    expected = list(players_by_number(door.floor.expected).values()) if door.floor else []
    known += expected + lately_turned_away(game)
    if door.drawn or door.finalists:  # perhaps on another phone, since this one's page was loaded
        known += known_players(game)[0]
    begins, opens = night_span(game.date, game.venue.timezone)[0], opens_at(game, door.rules)
    ends = None if by.oversees(game.venue) else corrections_end(game)
    lately = (Joiner.venue_id == game.venue_id) & (Joiner.joined_at > by.now - _JOINED_LATELY)
    today = Joiner.joined_at > by.now - timedelta(days=1)
    joiners = _joiners(game, _JOINERS_IN_POLL, lately | today)
    return {
        "mark": change_count(),
        "capacity": game.room,
        "cancelled": game.cancelled,
        "closed": door.closed,
        # For a page that is stored before its night, and opened on it with no connection.
        "opensAt": opens and opens > by.now and milliseconds(opens),
        "unlocksAt": begins > by.now
        and not why_locked(replace(by, now=begins), game)
        and milliseconds(begins),
        "likelier": [_likelier(game, each) for each in likelier_games(by, game)],
        "bans": ban_notices(game),
        "takenOff": [_id(player) for player in taken_off(game)],
        "expected": [_id(player) for player in expected],
        "tables": door.floor and _tables(door.floor),
        "players": describe_joiners(door, joiners) + describe_players(door, known),
        "joiners": [each.key for each in joiners if each.venue_id == game.venue_id],
        "bonusChips": _bonus_chips(door),
        "entries": [_entry(door, entry) for entry in entries],
        "reserved": [_id(player) for player in reserved],
        "earlier": [_id(player) for player in earlier],
        "revision": current.number if current else 0,
        "result": _result(current) if current and not current.void else None,
        "locked": why_locked(by, game),
        "correctUntil": moment(ends, game.venue.timezone) if ends else "",
    }


def _joiners(game: Game, most: int, *where: ColumnElement[bool]) -> list[Joiner]:
    """List who has joined and yet to come: those who chose this venue, then the latest."""
    elsewhere = Joiner.venue_id.is_distinct_from(game.venue_id)
    query = awaited_joiners(*where).order_by(None).order_by(elsewhere, Joiner.id.desc())
    return [] if game.playoff else list(db.session.scalars(query.limit(most)))


def _bonus_chips(door: Door) -> Json | None:
    kinds = [{"name": e.name, "chips": e.chips, "onTime": e.on_time} for e in door.bonuses]
    return {"stack": door.rules.stack.total, "kinds": kinds} if kinds else None


def _entry(door: Door, entry: Entry) -> Json:
    stack = door.stack(entry)
    return {"id": _id(entry.player), "waiting": entry.waiting} | (stack._asdict() if stack else {})


def _likelier(game: Game, other: Game) -> Json:
    return {
        "id": other.id,
        "lastNight": other.date == game.date - timedelta(days=1),
        "label": " · ".join(filter(None, (other.venue.name, day(other.date), hour(other.time)))),
        "page": url_for("host.game.show", game=other),
    }


def _tables(tables: Tables) -> Json:
    started = tables.floor.started_at is not None
    return {"started": started, "alive": len(tables.floor.alive), "taken": tables.taken}


def why_locked(by: Actor, game: Game) -> str:
    """Why this person cannot enter the game's result now. Empty if they can."""
    try:
        check_may_save(by, game)
    except Refusal as refusal:
        return refusal.message
    return ""


def describe_players(door: Door, players: Iterable[Player]) -> list[Json]:
    verdicts = {player: door.verdict(player) for player in players}
    new = newcomers_among(door.game, verdicts, clock.now())
    return [
        {"id": _id(player), "number": player.number, "name": player.name}
        | ({"banned": True} if player.id in door.bans else {})
        | ({"underAge": doubt} if (doubt := door.age_rule.doubt(player)) else {})
        | ({"isNew": True} if player in new else {})
        | ({"hasContact": True} if player in new and _has_contact(player) else {})
        | ({"refusal": verdict.refusal} if verdict.refusal and not verdict.shut else {})
        | ({"outside": True} if verdict.outside else {})
        | ({"needsId": True} if verdict.needs_id else {})
        | ({"directions": said} if (said := door.directions(player)) else {})
        | ({"chips": chips} if door.bonuses and (chips := door.seeded_chips(player)) else {})
        | ({"staff": True} if player.staff else {})
        for player, verdict in verdicts.items()
    ]


def describe_joiners(door: Door, joiners: Iterable[Joiner]) -> list[Json]:
    """Describe joiners as newcomers who already have a number. A playoff takes none."""
    return [
        {"id": each.key, "number": each.number, "name": each.name, "joined": each.hint}
        | ({"needsId": True} if door.age_rule.minimum else {})
        for each in joiners
        if not door.game.playoff
    ]


def _has_contact(player: Player) -> bool:
    return bool(player.email or player.phone or player.unlisted)  # a joiner's is on its way


def describe_lines(game: Game, lines: Sequence[DraftLine]) -> list[Json]:
    players = players_by_number([line.who for line in lines if isinstance(line.who, int)])
    known = {
        each["number"]: each for each in describe_players(Door(game, clock.now()), players.values())
    }
    return [
        {
            "person": {"id": line.who.key, "name": line.who.name}
            if isinstance(line.who, Newcomer)
            else known[line.who],
            "place": line.place,
            "knockouts": line.knockouts,
            "guest": line.guest,
            "bonuses": line.bonuses,
        }
        for line in lines
    ]


def newcomers_with_namesakes(keys: Iterable[str]) -> list[Json]:
    """The players just added whose name another player already has."""
    return [
        {
            "id": _id(player),
            "number": player.number,
            "name": player.name,
            "namesakes": [{"id": _id(each), "number": each.number} for each in namesakes],
        }
        for player in filter(None, map(find_newcomer, keys))
        if (namesakes := earlier_namesakes(player))
    ]


def _result(result: Revision) -> Json:
    return {
        "scored": asdict(saved_points(result)),
        "recap": result.recap,
        **winner_state(result),
        "lines": [
            {
                "id": _id(placing.player),
                "place": placing.place,
                "knockouts": placing.knockouts,
                "guest": placing.guest,
                "bonuses": [bonus.label for bonus in placing.bonuses],
                "awarded": placing.awarded is not None,
            }
            for placing in result.placings
        ],
    }


def _id(player: Player) -> str:
    """The phone's id for a player: their number, or the key that they had as a newcomer."""
    return player.newcomer_key or str(player.number)
