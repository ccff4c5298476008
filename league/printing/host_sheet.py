"""The host's paper copy of the night: who came, and where they finished."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from statistics import median_low

from league.bonuses import bonus_kinds
from league.printing.sheet import QrCode, Sheet, qr_code
from league.seasons.coverage import main_season
from league.seasons.models import Season
from league.seasons.trials import price_in
from league.standings.facts import load_games
from league.standings.terms import Terms
from scoring.formula import FormulaError
from scoring.points import Scorer
from venues.calendar.games import has_result
from venues.calendar.models import Game
from venues.calendar.schedule import games_between
from venues.players.models import Player
from venues.players.search import venue_players
from venues.venue import Venue

_REGULARS = 75  # with the newcomers' lines, one side of a sheet
_LEAST_PLACES, _MOST_PLACES = 10, 20
_USUAL_FIELD = 20


@dataclass(frozen=True)
class Night:
    venue: Venue
    game: Game | None  # with none, the host writes the date in
    qr: QrCode | None
    regulars: Sequence[Player]
    places: Sequence[Decimal | None]  # each place's points; none where they cannot be known
    field: int | None  # the head count that those points assume, where they depend on it


def game_host_sheet(game: Game) -> Sheet:
    season = main_season(game)
    return _sheet(f"{game.label} host sheet", season, [_night(season, game.venue, game, game.date)])


def next_host_sheets(season: Season, venues: Sequence[Venue], now: datetime) -> Sheet:
    """For each venue's next game in the season, or undated where it has none."""
    nights = []
    for venue in venues:
        tonight = venue.tonight(now)
        coming = games_between(max(tonight, season.starts_on), season.ends_on, [venue])
        game = next((each for each in coming if not each.cancelled and not has_result(each)), None)
        nights.append(_night(season, venue, game, min(tonight, season.ends_on)))
    return _sheet(f"{season.name} host sheets", season, nights)


def _sheet(title: str, season: Season | None, nights: Sequence[Night]) -> Sheet:
    context = {"season": season, "nights": nights, "bonuses": bonus_kinds()}
    return Sheet(title, "print/host_sheet.html", context)


def _night(season: Season | None, venue: Venue, game: Game | None, day: date) -> Night:
    regulars = [player for player, _ in venue_players(venue, day)[:_REGULARS]]
    places, field = _places(season, venue, game) if season else ([], None)
    return Night(
        venue=venue,
        game=game,
        qr=qr_code(f"/host/games/{game.id}" if game else "/host"),
        regulars=sorted(regulars, key=lambda player: player.display_key),
        places=places or [None] * _LEAST_PLACES,
        field=field,
    )


def _places(
    season: Season, venue: Venue, game: Game | None
) -> tuple[list[Decimal | None], int | None]:
    scorer = Scorer(season.rules.points)
    played = load_games(Terms.of(season), None, Game.venue_id == venue.id)
    usual = median_low([each.entrants for each in played] or [_USUAL_FIELD])
    field = max(usual, _LEAST_PLACES, scorer.rules.minimum_entrants)
    price, listed = price_in(season, season.rules), range(1, min(field, _MOST_PLACES) + 1)
    try:
        points = [scorer.place_points(field, place, price=price) for place in listed]
    except FormulaError:
        return [], None
    while len(points) > _LEAST_PLACES and not points[-1]:
        points.pop()
    if scorer.uses_money or (game and not game.counts):
        return [None] * len(points), None
    worth = game.multiplier if game else 1
    return [each * worth for each in points], None if scorer.rules.kind == "table" else field
