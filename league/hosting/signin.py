"""Signing in and out under the league's rules: its age rule, and a playoff's field."""

from datetime import date

from core.audit import Actor
from core.database import operation
from core.profile import the_league
from core.refusal import Refusal
from league.money.settling import settle
from league.playoffs.finding import flight_of
from league.playoffs.playing.door import FieldDoor, turn_up
from league.playoffs.playing.draw import seat_latecomers
from league.seasons.coverage import seasons_covering
from venues.calendar.models import Game
from venues.players.models import Player
from venues.signin import entries
from venues.signin.age import AgeRule
from venues.signin.models import Entry


def age_rule(game: Game) -> AgeRule:
    """Its exception depends on the season, which is long over by the time of its playoff."""
    flight = flight_of(game)
    seasons = [flight.playoff.season] if flight else seasons_covering(game.venue, game.date)
    prizes = (season.grand_prize_on for season in seasons if season.grand_prize_on)
    return AgeRule(the_league().minimum_age, next(prizes, None))


@operation
def sign_in(
    by: Actor, game: Game, player: Player, *, id_seen: bool = False, born_on: date | None = None
) -> Entry:
    flight = flight_of(game)
    if flight and (why := FieldDoor(flight).refusal(player)):
        raise Refusal(why)
    entry = entries.sign_in(by, game, player, age_rule(game), id_seen=id_seen, born_on=born_on)
    if flight:
        turn_up(by, flight, [player.id])
        if not entry.waiting:
            seat_latecomers(by, flight, [seat for seat in flight.seats if seat.player is player])
    settle(by, game)
    return entry


@operation
def sign_out(by: Actor, game: Game, player: Player) -> list[Player]:
    """Returns whoever got a seat by it. Otherwise a table seat is kept, as its card is printed."""
    moved_up = entries.sign_out(by, game, player)
    if moved_up and (flight := flight_of(game)):
        if seat := flight.playoff.seat_of(player):
            seat.table_number = seat.table_seat = None
        seat_latecomers(by, flight, [seat for seat in flight.seats if seat.player in moved_up])
    settle(by, game)
    return moved_up
