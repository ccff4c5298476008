"""What each preview picture says. A card holds all that is drawn, so its digest names the picture.

Only public facts belong here: a player's `display_name`, and no field before it is announced.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.formats import format_date, format_number, format_time, ordinal, pluralize
from core.profile import the_league
from league.playoffs.game_day.winners import FlightOutcome
from league.playoffs.models import Playoff
from league.publishing.standings.badges import badges_of
from league.publishing.standings.career import Career
from league.publishing.standings.seat_status import is_final
from league.seasons.models import Season
from league.standings.boards import board_name
from league.standings.models import Board
from league.standings.rows import StandingsRow
from venues.game import Game
from venues.players.models import Player
from venues.results.models import Revision

MOST_TILES = 3


class Text(NamedTuple):
    words: str
    stand_in: str = ""  # for a server that has no font for the words


class Tile(NamedTuple):
    label: str
    value: Text


@dataclass(frozen=True)
class Card:
    ribbon: str
    headline: Text
    details: tuple[str, ...]
    tiles: tuple[Tile, ...] = ()
    league: str = field(default_factory=lambda: the_league().name)
    colour: str = field(default_factory=lambda: the_league().colour)
    logo_digest: str | None = field(default_factory=lambda: the_league().logo_digest)

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def game_card(game: Game, revision: Revision | None) -> Card:
    """The winner and those behind them or, with no result, where and when the game is."""
    night = format_date(game.date, "day_year")
    if revision and not revision.void:
        number = f"Game {game.number}" if game.number > 1 else ""
        return _result_card(revision, "Winner", (game.venue.name, night, game.title or number))
    ribbon = "Cancelled" if game.cancelled else "Poker night"
    return Card(ribbon, Text(game.venue.name, "Poker"), (game.title,), _when(game))


def player_card(player: Player, career: Career) -> Card:
    if not career.games:
        return Card("Player", _name(player), ())
    badges, best = badges_of(career), career.best_finish
    tiles = [Tile("Games", Text(format_number(len(career.games))))]
    if career.wins:
        tiles.append(Tile("Wins", Text(format_number(len(career.wins)))))
    elif best and best.place:
        tiles.append(Tile("Best finish", Text(ordinal(best.place))))
    if career.top_threes:
        tiles.append(Tile("Top 3 finishes", Text(format_number(career.top_threes))))
    since = f"Playing since {format_date(career.games[0].date, 'month_year')}"
    titles = (badge.name for badge in badges if badge.kind in ("champion", "season"))
    return Card(next(titles, "Player"), _name(player), (since,), tuple(tiles))


def board_card(season: Season, board: Board, rows: Sequence[StandingsRow]) -> Card:
    """The top of the standings. `rows` start from the leader."""
    tiles = tuple(
        Tile(
            f"{_place(row.rank, row.standing.level)} · {pluralize(row.total.points, 'point')}",
            _name(row),
        )
        for row in rows[:MOST_TILES]
        if row.rank
    )
    ribbon = "Final standings" if is_final(season, board) else "Standings"
    return Card(ribbon, Text(board_name(season, board), "Who leads"), (season.name,), tiles)


def playoff_card(playoff: Playoff, outcomes: Sequence[FlightOutcome]) -> Card:
    """The winner, if it has one game and that is played. Otherwise its dates and place."""
    flights = sorted(playoff.active_flights, key=lambda flight: flight.game.date)
    name, season = Text(playoff.name, "Championship"), playoff.season.name
    if len(flights) == len(outcomes) == 1:
        title = "Winner" if playoff.feeds_out else "Champion"
        return _result_card(outcomes[0].result, title, (playoff.name, season))
    if len(flights) == 1:
        place = flights[0].hall or flights[0].game.venue.name
        return Card("Playoff", name, (season, place), _when(flights[0].game))
    winners = {each.flight: _winners(each.result) for each in outcomes}
    tiles = (
        Tile(f"{flight.name} winner", won)
        if (won := winners.get(flight))
        else Tile(flight.name, Text(format_date(flight.game.date, "day")))
        for flight in flights[:MOST_TILES]
    )
    count = pluralize(len(flights), "flight") if flights else "Date and place to come"
    return Card("Playoff", name, (season, count), tuple(tiles))


def _result_card(result: Revision, title: str, details: tuple[str, ...]) -> Card:
    behind = [
        Tile(_place(each.place, each.tied > 1), _name(each.player))
        for each in result.placings
        if each.place and each.place > 1
    ]
    tiles = (*behind[: MOST_TILES - 1], Tile("Players", Text(format_number(result.entrants))))
    if winners := _winners(result):
        shared = sum(each.place == 1 for each in result.placings) > 1
        return Card(f"{title}s" if shared else title, winners, details, tiles)
    return Card("Result", Text(details[0], "Poker"), details[1:], tiles)


def _winners(result: Revision) -> Text | None:
    names = [_name(each.player) for each in result.placings if each.place == 1]
    if names[2:]:
        names[1:] = [Text(*[f"{len(names) - 1} others"] * 2)]
    return Text(*map(" & ".join, zip(*names, strict=True))) if names else None


def _when(game: Game) -> tuple[Tile, ...]:
    night = Tile("Date", Text(format_date(game.date, "day_year")))
    return (night, Tile("Time", Text(format_time(game.time)))) if game.time else (night,)


def _name(player: Player | StandingsRow) -> Text:
    return Text(player.display_name, f"Player #{player.number}")


def _place(place: int, shared: bool) -> str:
    return f"Tied {ordinal(place)}" if shared else ordinal(place)
