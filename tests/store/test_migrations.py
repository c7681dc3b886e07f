import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from hanoi_judge.errors import StoreError
from hanoi_judge.store.tables import REVISION, chunks, metadata
from hanoi_judge.store.upgrade import alembic_config
from tests.store.support import OPTIMAL, make_old_store

SCRIPTS = ScriptDirectory.from_config(alembic_config())
NEWEST, *EARLIER = (script.revision for script in SCRIPTS.walk_revisions())


def test_the_migrations_make_the_tables(store):
    with store.reading() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert context.get_current_revision() == REVISION == NEWEST
        assert compare_metadata(context, metadata) == []


@pytest.mark.parametrize("revision", EARLIER)
def test_a_store_of_an_earlier_revision_opens_whole(run, location, revision):
    make_old_store(location, revision)
    (attempt,) = run("history", "--user", "ADA", "--format", "json").json
    assert (attempt["verdict"], attempt["time"]) == ("optimal", "2027-01-01T00:00:00+00:00")
    assert run("show", attempt["id"], "--trace").stdout == OPTIMAL
    assert run("submit", "-", "--format", "json", stdin=OPTIMAL).json["id"] == 2


@pytest.mark.parametrize("revision", EARLIER)
def test_an_export_of_an_earlier_revision_is_imported_and_left_alone(run, tmp_path, revision):
    old = tmp_path / "old.db"
    make_old_store(old, revision)
    before = old.read_bytes()
    assert run("import", old, "--format", "json").json["attempts"] == 1
    assert run("show", 1, "--trace").stdout == OPTIMAL
    assert old.read_bytes() == before


def test_foreign_keys_are_enforced_after_a_migration(store):
    with pytest.raises(StoreError, match=r"(?i)foreign key"), store.writing() as connection:
        connection.execute(chunks.insert().values(digest="none", number=0, data=b""))
