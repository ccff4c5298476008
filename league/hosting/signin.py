"""Signing in under the league's age rule, whose exception depends on the season."""

from datetime import date

from core.audit import Actor
from core.database import operation
from core.profile import the_league
from league.seasons.coverage import seasons_covering
from venues.calendar.models import Game
from venues.players.models import Player
from venues.signin import entries
from venues.signin.age import AgeRule
from venues.signin.models import Entry


def age_rule(game: Game) -> AgeRule:
    seasons = seasons_covering(game.venue, game.date)
    prizes = (season.grand_prize_on for season in seasons if season.grand_prize_on)
    return AgeRule(the_league().minimum_age, next(prizes, None))


@operation
def sign_in(
    by: Actor, game: Game, player: Player, *, id_seen: bool = False, born_on: date | None = None
) -> Entry:
    return entries.sign_in(by, game, player, age_rule(game), id_seen=id_seen, born_on=born_on)
