"""Whose game it was. Nothing records that, so it is worked out, by one rule for every report."""

from typing import Any

from sqlalchemy import ScalarSelect, Subquery, case, func, select
from sqlalchemy.orm import aliased

from core.accounts.models import Account, Role
from league.reports.periods import Period, played
from venues.calendar.models import Game
from venues.results.models import Revision
from venues.staff import Assignment, Cover


def hosted(period: Period) -> Subquery:
    """A row a game: `game_id`, `revision_id`, `host_id` and `basis`. The last two may be null."""
    saved = aliased(Revision)
    reporter = (
        select(saved.account_id)
        .join(Account, Account.id == saved.account_id)
        .where(saved.game_id == Game.id, Account.role == Role.HOST)
        .order_by(saved.number)
        .limit(1)
        .correlate(Game)
        .scalar_subquery()
    )
    cover = _only(Cover, Cover.night == Game.date)
    # Imported history has no time, and may be from long before today's host.
    regular = _only(Assignment, ~Account.disabled, Game.time.is_not(None))
    each = played(
        period,
        Game.id.label("game_id"),
        Revision.id.label("revision_id"),
        reporter.label("reporter"),
        cover.label("cover"),
        regular.label("regular"),
    ).subquery()
    bases = (each.c.reporter, each.c.cover, each.c.regular)
    return select(
        each.c.game_id,
        each.c.revision_id,
        func.coalesce(*bases).label("host_id"),
        case(*((basis.is_not(None), basis.name) for basis in bases)).label("basis"),
    ).subquery()


def _only(duty: type[Cover | Assignment], *conditions: Any) -> ScalarSelect[Any]:
    """The one such host at the game's venue. Between several, we do not guess."""
    return (
        select(case((func.count() == 1, func.min(duty.account_id))))
        .select_from(duty)
        .join(Account, Account.id == duty.account_id)
        .where(duty.venue_id == Game.venue_id, Account.role == Role.HOST, *conditions)
        .correlate(Game)
        .scalar_subquery()
    )
