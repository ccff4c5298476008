"""Moves a player's rows and results to another record, for a merge, its undo or a split.

Every column that names a player is listed in `MOVED` or in `NOT_MOVED`.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import InstrumentedAttribute, selectinload

from core.audit import Actor
from core.database import Editable, Model, db, operation
from core.outbox.models import Mail
from league.contacts.models import AddressRequest, Joiner, PlayerLogin, WithheldContact
from league.games.results import names_in
from league.games.tables.models import Incident
from league.ledger.merges import PLAYER_COLUMNS
from league.ledger.models import LedgerEntry
from league.office.players.duplicates import DistinctPair
from league.office.reports.models import HostPlayer
from league.playoffs.models import NearMiss, PassedOver, Ruling, Seat
from league.playoffs.prizes.models import Award, PrizeRuling
from league.playoffs.queries import HELD
from league.seasons.coverage import all_seasons
from league.seasons.models import Adjustment
from league.services.mail.choices import MailChoices
from league.standings.models import Total
from league.standings.scoring_terms import ScoringTerms
from league.standings.totals import update_game, update_player
from venues.game import Game
from venues.players.models import Alias, Ban, Merge, Player
from venues.players.records import list_player
from venues.results.models import Placing, Revision
from venues.results.photos import WinnerPhoto
from venues.results.report import ResultReport
from venues.results.revisions import record_revision, stood_at
from venues.signin.models import Entry, LostPlace, Reservation

Rows = dict[str, list[int]]  # ids, by table


@dataclass(frozen=True)
class PlayerColumn:
    """A column that names a player, and how to move its rows to another."""

    model: type[Model]
    # If a player has one at most, the other columns of that rule. The receiver's own then stands.
    one_for: tuple[str, ...] | None = None
    field: str = "player_id"

    @property
    def column(self) -> InstrumentedAttribute[Any]:
        column: InstrumentedAttribute[Any] = getattr(self.model, self.field)
        return column

    def rows_of(self, player: Player, *where: ColumnElement[bool]) -> list[Any]:
        return list(db.session.scalars(select(self.model).where(self.column == player.id, *where)))

    def move(self, giver: Player, receiver: Player, *where: ColumnElement[bool]) -> list[int]:
        rows = self.rows_of(giver, *where)
        if self.one_for is not None:
            taken = {self._slot(row) for row in self.rows_of(receiver)}
            rows = [row for row in rows if self._slot(row) not in taken]
        for row in rows:
            setattr(row, self.field, receiver.id)
            if isinstance(row, Editable):
                row.version += 1
        return [row.id for row in rows]

    def _slot(self, row: Model) -> tuple[object, ...]:
        return tuple(getattr(row, name) for name in self.one_for or ())


MOVED: Mapping[type[Model], PlayerColumn] = {
    each.model: each
    for each in (
        PlayerColumn(AddressRequest),
        PlayerColumn(Adjustment),
        PlayerColumn(Alias),
        PlayerColumn(Award),
        PlayerColumn(Ban),
        PlayerColumn(Entry, ("game_id",)),
        PlayerColumn(HostPlayer),
        PlayerColumn(Incident),
        PlayerColumn(Joiner),
        PlayerColumn(Mail),
        PlayerColumn(MailChoices, ()),
        PlayerColumn(NearMiss),
        PlayerColumn(PassedOver),
        PlayerColumn(Player, field="merged_into_id"),
        PlayerColumn(PrizeRuling, ("flight_id",)),
        PlayerColumn(Reservation, ("game_id",)),
        PlayerColumn(Ruling, ("playoff_id", "kind")),
        PlayerColumn(Seat, ("playoff_id",)),
        PlayerColumn(WinnerPhoto, ("game_id",)),
        PlayerColumn(WithheldContact, ()),
    )
}
NOT_MOVED = (
    Placing.player_id,  # a revision never changes: the game gets a new one
    Total.player_id,  # worked out again
    PlayerLogin.player_id,  # a merged record signs nobody in
    LostPlace.player_id,  # for the record that lost it to get back
    Merge.kept_id,
    Merge.merged_id,
    DistinctPair.first_id,  # read through the merge
    DistinctPair.second_id,
    *PLAYER_COLUMNS,  # payments and the like, also read through the merge
    LedgerEntry.player_id,  # an entry never changes: the game gets correcting ones
)


def move_rows(merged: Player, kept: Player) -> Rows:
    """Give the merged record's rows to the kept one, and return the ids that moved, by table."""
    held = select(Seat.playoff_id).where(Seat.player_id.in_([merged.id, kept.id]), HELD)
    seated_in = db.session.scalars(held).all()
    # Whoever has a seat did not miss it, and was not struck: their second record was.
    only: dict[type[Model], list[ColumnElement[bool]]] = {
        NearMiss: [NearMiss.playoff_id.not_in(seated_in)],
        PassedOver: [PassedOver.playoff_id.not_in(seated_in)],
        Ruling: [(Ruling.kind != "strike") | Ruling.playoff_id.not_in(seated_in)],
    }
    moved = {
        model.__tablename__: each.move(merged, kept, *only.get(model, ()))
        for model, each in MOVED.items()
    }
    _refresh()
    return {table: ids for table, ids in moved.items() if ids}


def move_rows_back(kept: Player, merged: Player, rows: Mapping[str, Collection[int]]) -> None:
    for model, each in MOVED.items():
        if ids := rows.get(model.__tablename__):
            each.move(kept, merged, model.id.in_(ids))
    _refresh()


def moved_seats() -> set[int]:
    """Return the ids of seats that a merge moved. Their final standings name another number."""
    every = db.session.scalars(select(Merge.rows))
    return {seat for rows in every for seat in rows.get(Seat.__tablename__, ())}


@operation
def move_results(
    by: Actor, games: Sequence[Game], giver: Player, receiver: Player, reason: str
) -> None:
    """Save each result again under the receiver's number. No prize or field is judged again."""
    current = select(Revision).where(Revision.game_id.in_([g.id for g in games]), stood_at(None))
    for result in db.session.scalars(current.options(selectinload(Revision.placings))).all():
        report = ResultReport.of(result)
        finishers = tuple(
            each._replace(player=receiver.id) if each.player == giver.id else each
            for each in report.finishers
        )
        moved = replace(report, finishers=finishers)
        moved.check(names_in(moved))
        record_revision(by, result.game, moved, action="renumbered a player in", reason=reason)
        list_player(by, receiver)
    MOVED[WinnerPhoto].move(giver, receiver, WinnerPhoto.game_id.in_([g.id for g in games]))
    _rescore(games, (giver, receiver))


def _rescore(games: Sequence[Game], players: Sequence[Player]) -> None:
    for season in all_seasons():
        if season.closed:
            continue
        terms = ScoringTerms.of(season)
        # Any one game has its players' totals worked out afresh, so one for each board will do.
        one_a_board = {
            tuple(terms.boards_for(game)): game
            for game in games
            if terms.covers(game.venue, game.date)
            if not (game.playoff or season.closed_for(game.venue))
        }
        for game in one_a_board.values():
            update_game(season, game)
        for player in players:  # for their adjustments
            update_player(season, player)


def _refresh() -> None:
    """Expire the session, or a loaded row would go on showing its former player."""
    db.session.flush()
    db.session.expire_all()
