"""Who may come in, and signing in someone who may have no number yet."""

from dataclasses import dataclass
from datetime import date

from core.audit import Actor
from core.database import db, operation
from core.refusal import Refusal
from league.hosting.signin import age_rule, sign_in, sign_out
from league.playoffs.finding import flight_of
from league.playoffs.playing.door import NO_NEWCOMERS, FieldDoor, expected_in
from league.playoffs.playing.draw import table_seats
from venues.calendar.models import Game
from venues.players.bans import bans_at, describe_ban
from venues.players.models import Player
from venues.players.records import Newcomer, add_player, find_newcomer
from venues.players.search import venue_players
from venues.signin.age import NeedsId
from venues.signin.models import Entry

Who = int | Newcomer  # a player's number, or someone to add

_MOST_REGULARS = 48  # more than that is quicker to search than to scan


@dataclass(frozen=True)
class Verdict:
    refusal: str = ""
    needs_id: bool = False
    outside: bool = False  # of a playoff's field, so that its result cannot name them either


class Door:
    """What signing in would say to each player, so that a phone can say it with no connection."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.bans = bans_at(game.venue, game.date)
        self.age_rule = age_rule(game)
        flight = flight_of(game)
        self.field = FieldDoor(flight) if flight else None
        self.tables = table_seats(flight) if flight else {}
        self.drawn = bool(flight and flight.drawn_at)

    def verdict(self, player: Player) -> Verdict:
        if self.field and (why := self.field.refusal(player)):
            return Verdict(why, outside=not self.field.has_seat(player))
        if ban := self.bans.get(player.id):
            return Verdict(describe_ban(ban))
        try:
            self.age_rule.check(player, self.game.venue, self.game.date)
        except NeedsId:
            return Verdict(needs_id=True)
        except Refusal as refusal:
            return Verdict(refusal.message)
        return Verdict()

    def lets_in(self, player: Player) -> bool:
        return self.verdict(player) == Verdict()

    def directions(self, player: Player) -> str:
        """What to tell a playoff's player on the way in: "Table 2, seat 5 · 3,000 chips"."""
        seat = self.field.seats.get(player.id) if self.field else None
        held = seat if seat and seat.held else None
        chips = held and held.chips and f"{held.chips:,} chips"
        # A latecomer's is drawn as they sign in, which a phone with no connection cannot do.
        table = self.tables.get(player.id) or (held and self.drawn and "Table seat to come")
        return " · ".join(str(part) for part in (table, chips) if part)


def known_players(game: Game) -> tuple[list[Player], list[Player]]:
    """The venue's regulars by name, and the others who have played there.

    For a playoff: all whom its flight expects, and the others who have or had a seat.
    """
    if flight := flight_of(game):
        expected = {seat.player for seat in expected_in(flight)}
        others = [seat.player for seat in flight.playoff.seats if seat.player not in expected]
        return sorted(expected, key=lambda player: (player.search_key, player.id)), others
    players = [player for player, _ in venue_players(game.venue, game.date)]
    regulars = sorted(players[:_MOST_REGULARS], key=lambda player: player.search_key)
    return regulars, players[_MOST_REGULARS:]


@operation
def admit(
    by: Actor, game: Game, who: Who, *, id_seen: bool = False, born_on: date | None = None
) -> Entry:
    """A newcomer who is turned away is not added."""
    if game.playoff and isinstance(who, Newcomer):
        raise Refusal(NO_NEWCOMERS)
    player = add_player(by, who) if isinstance(who, Newcomer) else _numbered(who)
    return sign_in(by, game, player, id_seen=id_seen, born_on=born_on)


@operation
def take_off(by: Actor, game: Game, who: Who) -> list[Player]:
    """Returns whoever got a seat by it."""
    player = find_newcomer(who.key or "") if isinstance(who, Newcomer) else _numbered(who)
    return sign_out(by, game, player) if player else []


def _numbered(number: int) -> Player:
    player = db.session.get(Player, number)
    if player is None:
        raise Refusal(f"No player has the number {number}.")
    return player.kept
