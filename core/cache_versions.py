"""Renews a cache version whenever the records behind it change, so no operation clears a cache."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import event, inspect, update
from sqlalchemy.orm import ORMExecuteState, Session

from core.database import Model, db, new_version
from core.profile import League


@dataclass(frozen=True)
class WatchedChanges:
    """Which changes to a table count. Removing a row always does."""

    fields: Collection[str] | None = None  # none for all
    additions: bool | Callable[[Any], bool] = True  # or a test of each new record

    def counts_as_new(self, record: Model) -> bool:
        return self.additions(record) if callable(self.additions) else self.additions

    def has_changed(self, record: Model) -> bool:
        state = inspect(record)
        fields = state.mapper.columns.keys() if self.fields is None else self.fields
        return any(state.attrs[field].history.has_changes() for field in fields)


@contextmanager
def without_version_change() -> Iterator[None]:
    """Leave the versions alone in this block, for changes to rows that no page reads."""
    session = db.session()
    session.flush()
    session.info["keep versions"] = True
    try:
        yield
        session.flush()
    finally:
        del session.info["keep versions"]


def renew_on_change(version: str, models: Mapping[type[Model], WatchedChanges]) -> None:
    """Renew this column of the league's row in each transaction that makes such a change."""
    tables = {model.__tablename__: watch for model, watch in models.items()}

    def renew(session: Session) -> None:
        if not session.info.get("keep versions"):
            session.connection().execute(update(League).values({version: new_version()}))

    @event.listens_for(db.session, "after_flush")
    def after_flush(session: Session, _context: object) -> None:
        if (
            any(type(each) in models for each in session.deleted)
            or any(
                models[type(each)].counts_as_new(each)
                for each in session.new
                if type(each) in models
            )
            or any(
                models[type(each)].has_changed(each)
                for each in session.dirty
                if type(each) in models
            )
        ):
            renew(session)

    @event.listens_for(db.session, "do_orm_execute")
    def before_a_statement(state: ORMExecuteState) -> None:
        statement: Any = state.statement
        watch = tables.get(statement.table.name) if statement.is_dml else None
        if watch and (watch.additions or not state.is_insert):
            renew(state.session)
