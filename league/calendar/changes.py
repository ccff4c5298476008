"""Changing single games and nights. A venue's manager stays inside its open seasons."""

from datetime import date, time
from decimal import Decimal

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.calendar.filling import check_in_season, fill_calendar, playing_spans
from league.money.settling import settle
from venues.calendar import games
from venues.calendar.models import Game
from venues.calendar.slots import wanted_games
from venues.venue import Venue


@operation
def add_game(
    by: Actor,
    venue: Venue,
    night: date,
    at: time,
    *,
    title: str = "",
    multiplier: Decimal = Decimal(1),
    counts: bool = True,
) -> Game:
    _check_may_schedule(by, venue, night)
    return games.add_game(by, venue, night, at, title=title, multiplier=multiplier, counts=counts)


@operation
def move_game(by: Actor, game: Game, night: date, at: time) -> None:
    games.check_no_playoff(game)
    _check_may_schedule(by, game.venue, game.date, night)
    games.move_game(by, game, night, at)


@operation
def cancel_game(by: Actor, game: Game, reason: str) -> None:
    games.check_no_playoff(game)
    games.cancel_game(by, game, reason)
    settle(by, game)


@operation
def cancel_night(by: Actor, venue: Venue, night: date, reason: str) -> None:
    games.cancel_night(by, venue, night, reason)
    for game in games.games_on(venue, night):
        settle(by, game)


@operation
def put_back_game(by: Actor, game: Game) -> None:
    games.check_no_playoff(game)
    _check_may_schedule(by, game.venue, game.date)
    games.check_time_kept(game)
    games.restore_game(by, game)
    settle(by, game)


@operation
def put_back_night(by: Actor, venue: Venue, night: date) -> None:
    for game in games.games_on(venue, night):
        if game.cancelled and not game.playoff:
            put_back_game(by, game)


@operation
def remove_game(by: Actor, game: Game) -> None:
    """For one that was added by mistake, or left over when its slot or season ended."""
    games.check_no_playoff(game)
    if is_regular(game):
        raise Refusal(f"{game.label} belongs to a regular night. Cancel it instead.")
    games.remove_game(by, game)
    fill_calendar(game.venue)  # it may have stood in for a regular game


def is_regular(game: Game) -> bool:
    """Whether a slot would make it again."""
    return (game.slot_id, game.slot_date) in wanted_games(game.venue, playing_spans(game.venue))


def _check_may_schedule(by: Actor, venue: Venue, *nights: date) -> None:
    if venue.archived:
        raise Refusal(f"{venue.name} is archived. The office must bring it back first.")
    if not by.is_office:
        for night in nights:
            check_in_season(venue, night)
