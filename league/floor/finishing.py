"""A finished game as its result."""

from core.audit import Actor
from core.database import operation
from core.refusal import Refusal
from league.reporting import report_result
from venues.calendar.models import Game
from venues.floor.log import floor_of
from venues.floor.places import knockouts, places
from venues.floor.state import Floor
from venues.results.models import Revision
from venues.results.report import Finisher, Report


def report_of(floor: Floor, recap: str = "") -> Report:
    """Before the end, those still playing are in it with no place."""
    placed, counts = places(floor), knockouts(floor)
    finishers = tuple(
        Finisher(player, placed.get(player), counts[player])
        for player, contender in floor.players.items()
        if not contender.absent
    )
    return Report(len(finishers), finishers, recap)


@operation
def confirm_result(
    by: Actor, game: Game, *, based_on: int, recap: str = "", reason: str = ""
) -> Revision:
    floor = floor_of(game)
    if floor is None or floor.stage != "over":
        raise Refusal("The game is not over yet.")
    return report_result(by, game, report_of(floor, recap), based_on=based_on, reason=reason)
