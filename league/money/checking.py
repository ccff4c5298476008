"""Holding each game's books against its facts, for `barleague check`."""

from collections.abc import Iterator

from sqlalchemy import select

from core.database import db
from league.money.accounts import difference
from league.money.books import movements
from league.money.currency import in_currency
from league.money.games import HAS_BOOKS
from league.money.gathering import facts_of, records_of
from league.money.ledger import posted
from venues.calendar.models import Game
from venues.house_rules.stored import game_rules


def book_differences() -> Iterator[str]:
    for game in db.session.scalars(select(Game).where(HAS_BOOKS).order_by(Game.id)).all():
        wanted = movements(facts_of(records_of(game, game_rules(game))))
        for each, surplus in difference(wanted, posted(Game.id == game.id)):
            shown = each.reversed() if surplus else each
            whose = f", player {each.player}" if each.player else ""
            yield (
                f"{game.label}{whose}: the ledger has {in_currency(each.cents)} too "
                f"{'much' if surplus else 'little'} under “{each.kind.label}”, "
                f"from “{shown.source.label}” to “{shown.target.label}”."
            )
