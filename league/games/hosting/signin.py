"""Signing players in and out under the league's and the house's rules, and who may come in."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from core.audit import Actor
from core.database import operation
from core.formats import format_date, format_number, format_time
from core.profile import the_league
from core.refusal import Refusal
from league.games.hosting.bonus_chips import BonusStack, bonuses_offered, first_ticks, stack_of
from league.games.hosting.newcomers import (
    PlayerRef,
    archive_unplayed,
    find_or_add_player,
    find_player,
)
from league.games.tables.seating import seat_arrival, seat_moved_up, tables_of, unseat
from league.ledger.settlement import settle
from league.playoffs.game_day.door import FieldDoor, expected_in, record_arrivals
from league.playoffs.game_day.draw import seat_latecomers, table_seats
from league.playoffs.queries import flight_of
from league.playoffs.shootouts import finalists, not_a_finalist, why_not_in_final
from league.seasons.coverage import seasons_covering
from venues.game import Game
from venues.house_rules.rules import HouseRules
from venues.house_rules.stored import game_rules
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.search import venue_players
from venues.signin import entries
from venues.signin.door_checks import AgeRule, DoorChecks, NeedsConsent, NeedsId, ShownAtDoor
from venues.signin.entries import entries_of
from venues.signin.models import Entry

_MOST_REGULARS = 48  # more than that is quicker to search than to scan


def age_rule(game: Game) -> AgeRule:
    return door_checks_for(game, game_rules(game)).age


def door_checks_for(game: Game, rules: HouseRules) -> DoorChecks:
    """Work out the age, ID and consent rules. A playoff takes its own season's age exception."""
    flight, house, legal = flight_of(game), rules.entry, the_league().minimum_age
    seasons = [flight.playoff.season] if flight else seasons_covering(game.venue, game.date)
    prizes = (season.grand_prize_on for season in seasons if season.grand_prize_on)
    return DoorChecks(
        AgeRule(max(legal, house.minimum_age), next(prizes, None), house.age_exception),
        id_every_game=house.id_check == "every_game",
        consent=rules.needs_consent,
        above_league=house.minimum_age > legal,
    )


def opens_at(game: Game, rules: HouseRules) -> datetime | None:
    if not (game.starts_at and rules.entry.opens_minutes):
        return None
    return game.starts_at.astimezone(UTC) - timedelta(minutes=rules.entry.opens_minutes)


def why_not_open(game: Game, rules: HouseRules, now: datetime) -> str:
    if (opens := opens_at(game, rules)) is None:
        return ""
    local = opens.astimezone(ZoneInfo(game.venue.timezone))
    when = f"{format_time(local.time())} on {format_date(local.date())}"
    return f"Check-in opens at {when}." if now < opens else ""


@operation
def sign_in(
    by: Actor,
    game: Game,
    player: Player,
    *,
    id_seen: bool = False,
    born_on: date | None = None,
    consent: bool = False,
    bonuses: Collection[str] | None = (),
) -> Entry:
    """Sign a player in, seat them if seats are drawn, and take their buy-in. Twice is as once.

    `bonuses` names their bonus chips. With None, they get those for being on time if they are.
    """
    flight, rules = flight_of(game), game_rules(game)
    if flight and (why := FieldDoor(flight).refusal(player)):
        raise Refusal(why)
    again = entries.entry_of(game, player) is not None
    if not again and (why := why_not_open(game, rules, by.now) or why_not_in_final(game, player)):
        raise Refusal(why)
    tables, shown = (
        None if again else tables_of(game, by.now),
        ShownAtDoor(id_seen, born_on, consent),
    )
    entry = entries.sign_in(by, game, player, door_checks_for(game, rules), shown)
    late = entry.waiting or (tables and tables.floor.started_at)
    if not (again or (late and bonuses is None)):
        entry.bonuses = first_ticks(game, rules, by.now, bonuses) or None
    if flight:
        record_arrivals(by, flight, [player.id])
        if not entry.waiting:
            seat_latecomers(by, flight, [seat for seat in flight.seats if seat.player is player])
    if tables:
        seat_arrival(by, tables, entry)
    settle(by, game)
    return entry


@operation
def sign_out(by: Actor, game: Game, player: Player) -> list[Player]:
    """Sign a player out, and return whoever got their place from the waiting list.

    If nobody did, they keep a flight's table seat, because its card is printed.
    """
    unseat(by, game, player)
    moved_up = entries.sign_out(by, game, player)
    if moved_up and (flight := flight_of(game)):
        if seat := flight.playoff.seat_of(player):
            seat.table_number = seat.table_seat = None
        seat_latecomers(by, flight, [seat for seat in flight.seats if seat.player in moved_up])
    seat_moved_up(by, game, moved_up)
    settle(by, game)
    archive_unplayed(by, game, [player])
    return moved_up


@dataclass(frozen=True)
class DoorVerdict:
    refusal: str = ""
    needs_id: bool = False
    needs_consent: bool = False
    outside: bool = False  # of a playoff's field, so that its result cannot name them either
    shut: bool = False  # the refusal is the door's, and says nothing about this player

    @property
    def to_ask(self) -> str:
        return "Check ID" if self.needs_id else "Ask for consent" if self.needs_consent else ""


class Door:
    """Predicts what signing in would say to each player, for a phone with no connection."""

    def __init__(self, game: Game, now: datetime) -> None:
        self.game, self.floor = game, tables_of(game, now)
        self.rules = self.floor.floor.rules if self.floor else game_rules(game)
        self.bans = bans_at(game.venue, game.date)
        self.checks = door_checks_for(game, self.rules)
        self.age_rule = self.checks.age
        flight = flight_of(game)
        self.field = FieldDoor(flight) if flight else None
        self.tables = table_seats(flight) if flight else {}
        self.drawn = bool(flight and flight.drawn_at)
        self.finalists = finalists(game) if self.rules.event.kind == "shootout_final" else None
        self.bonuses = bonuses_offered(game, self.rules)
        self.closed = why_not_open(game, self.rules, now)
        if self.floor:
            self.closed = self.closed or self.floor.why_closed()

    @cached_property
    def here(self) -> set[Player]:
        return {entry.player for entry in entries_of(self.game)}

    def verdict(self, player: Player) -> DoorVerdict:
        if self.field and (why := self.field.refusal(player)):
            return DoorVerdict(why, outside=not self.field.has_seat(player))
        if self.finalists is not None and player not in self.finalists | self.here:
            return DoorVerdict(not_a_finalist(player))
        if ban := self.bans.get(player.id):
            return DoorVerdict(describe_ban(ban))
        if self.floor and (why := self.floor.why_late(player)):
            return DoorVerdict(why)
        verdict = self._check_verdict(player)
        seated = self.floor and player.id in self.floor.numbers
        if self.closed and not (verdict.refusal or seated or player in self.here):
            return replace(verdict, refusal=self.closed, shut=True)
        return verdict

    def _check_verdict(self, player: Player) -> DoorVerdict:
        try:
            self.checks.check(player, self.game, ShownAtDoor())
        except (NeedsId, NeedsConsent) as missing:
            needs = DoorVerdict("", isinstance(missing, NeedsId), self.checks.consent)
            return DoorVerdict() if player in self.here else needs
        except Refusal as refusal:
            return DoorVerdict(refusal.message)
        return DoorVerdict()

    def lets_in(self, player: Player) -> bool:
        return self.verdict(player) == DoorVerdict()

    def seeded_chips(self, player: Player) -> int | None:
        seat = self.field.seats.get(player.id) if self.field else None
        return seat.chips if seat and seat.held else None

    def stack(self, entry: Entry) -> BonusStack | None:
        """Work out a player's stack with their bonus chips, in a house that gives any."""
        starting = self.seeded_chips(entry.player) or self.rules.stack.total
        return stack_of(entry, starting, self.bonuses, self.floor) if self.bonuses else None

    def directions(self, player: Player) -> str:
        """Say where a player sits, such as "Table 2, seat 5 · 3,000 chips"."""
        if self.floor and (said := self.floor.directions(player)):
            return said
        seat = self.field.seats.get(player.id) if self.field else None
        held = seat if seat and seat.held else None
        chips = held and held.chips and f"{format_number(held.chips)} chips"
        # A latecomer's is drawn as they sign in, which a phone with no connection cannot do.
        to_come = held and (self.drawn or self.floor) and "Table seat to come"
        started = self.floor and self.floor.floor.started_at
        table = (not started and self.tables.get(player.id)) or to_come
        return " · ".join(str(part) for part in (table, chips) if part)


def known_players(game: Game) -> tuple[list[Player], list[Player]]:
    """Return the venue's regulars by name, and the others who have played there.

    For a playoff: all whom its flight expects, and the others who have or had a seat.
    For a shootout's final: those who have gone on.
    """
    if flight := flight_of(game):
        expected = {seat.player for seat in expected_in(flight)}
        others = [seat.player for seat in flight.playoff.seats if seat.player not in expected]
        return sorted(expected, key=lambda player: (player.search_key, player.id)), others
    if gone_on := finalists(game):
        return sorted(gone_on, key=lambda player: (player.search_key, player.id)), []
    players = [player for player, _ in venue_players(game.venue, game.date)]
    regulars = sorted(players[:_MOST_REGULARS], key=lambda player: player.search_key)
    return regulars, players[_MOST_REGULARS:]


@operation
def admit(
    by: Actor,
    game: Game,
    who: PlayerRef,
    *,
    id_seen: bool = False,
    born_on: date | None = None,
    consent: bool = False,
    bonuses: Collection[str] | None = None,
) -> Entry:
    """Sign in a player or a newcomer. A newcomer who is refused is not added."""
    player = find_or_add_player(by, game, who)
    return sign_in(
        by, game, player, id_seen=id_seen, born_on=born_on, consent=consent, bonuses=bonuses
    )


@operation
def take_off_list(by: Actor, game: Game, who: PlayerRef) -> list[Player]:
    """Sign out a player or a newcomer, and return whoever got their place."""
    player = find_player(who)
    return sign_out(by, game, player) if player else []
