import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from core.database import Model, db, transaction
from core.refusal import Refusal
from core.schema import migrate
from venues.results.revisions import revisions_of


def test_the_migrations_give_the_schema_of_the_models(empty):
    context = MigrationContext.configure(db.session.connection())
    assert compare_metadata(context, Model.metadata) == []


def test_a_database_from_a_newer_release_is_refused(empty):
    with transaction():
        db.session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Barleague"):
        migrate(db.engine)


def test_the_database_itself_allows_one_current_revision_a_game(cast):
    cast.report(cast.game, [cast.ada])
    cast.report(cast.game, [cast.bo])
    with pytest.raises(IntegrityError), transaction():
        revisions_of(cast.game)[-1].superseded_by = None


def test_the_database_itself_refuses_a_link_to_nothing(cast):
    with pytest.raises(IntegrityError), transaction():
        cast.game.venue_id = 999
