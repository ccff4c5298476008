"""Importing a results file: all of it, or none."""

from collections.abc import Callable, Iterable
from itertools import islice

from core import audit
from core.audit import Actor
from core.database import db, operation
from core.profile import the_league
from league.imports.plan import Plan, Step, plan_import, report_for
from league.imports.results import Results
from league.seasons.closing import reopen_season
from league.standings.rescoring import rescore
from league.standings.totals import score_game
from venues.calendar.models import Game
from venues.players.records import Newcomer, add_players
from venues.results.revisions import record_first_revisions, record_revision
from venues.venue import Venue, add_venue

_ACTION = "imported the result of"
_GAMES_AT_ONCE = 500
_FEW_GAMES = 10  # up to here, scoring each game is quicker than rescoring its seasons

Progress = Callable[[list[Step]], Iterable[Step]]


@operation
def import_results(
    by: Actor, results: Results, *, reopen: bool = False, progress: Progress = iter
) -> Plan:
    """Returns the plan that it carried out."""
    plan = plan_import(results, by.now)
    zone, reason = the_league().timezone, f"Imported from {results.file_name}"
    venues = plan.venues | {
        name: add_venue(by, name=name, timezone=zone) for name in plan.new_venues
    }
    numbers = _player_numbers(by, plan)

    games: list[Game] = []
    steps = iter(progress(plan.new + plan.changed))
    while some := list(islice(steps, _GAMES_AT_ONCE)):
        games += _store(by, some, venues, numbers, reason)

    if len(games) <= _FEW_GAMES:
        for game in games:
            score_game(game)
    else:
        for season in plan.open_seasons:
            rescore(season)
    for season in plan.closed_seasons if reopen else ():
        reopen_season(by, season, reason)
    return plan


def _store(
    by: Actor, steps: list[Step], venues: dict[str, Venue], numbers: dict[int, int], reason: str
) -> list[Game]:
    games = [
        step.game
        or Game(venue=venues[step.source.venue], date=step.night, number=step.source.number)
        for step in steps
    ]
    db.session.add_all(games)
    db.session.flush()
    firsts = {}
    for step, game in zip(steps, games, strict=True):
        if step.current:
            record_revision(by, game, report_for(step, numbers), action=_ACTION, reason=reason)
        else:
            firsts[game] = report_for(step, numbers)
    record_first_revisions(by, firsts, action=_ACTION, reason=reason)
    return games


def _player_numbers(by: Actor, plan: Plan) -> dict[int, int]:
    people, positions = plan.results.people, plan.new_people
    for position, player in plan.players.items():
        if source_id := people[position].source_id:
            audit.change(by, "edited", player, {"source_id": source_id})
    newcomers = [Newcomer(people[n].name, source_id=people[n].source_id) for n in positions]
    players = plan.players | dict(zip(positions, add_players(by, newcomers), strict=True))
    return {position: player.number for position, player in players.items()}
