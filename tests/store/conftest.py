import os
import uuid
from contextlib import contextmanager

import pytest
from sqlalchemy import make_url

from hanoi_judge.store.database import open_store


@contextmanager
def _new_postgresql_database():
    server = os.environ.get("HANOI_JUDGE_TEST_POSTGRESQL")
    if not server:
        pytest.skip("HANOI_JUDGE_TEST_POSTGRESQL holds no URL")
    import psycopg

    name = f"hanoi_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, monkeypatch):
    """A store that does not exist yet, of each kind. Commands use it too."""
    if request.param == "sqlite":
        yield os.environ["HANOI_JUDGE_DB"]
        return
    with _new_postgresql_database() as url:
        monkeypatch.setenv("HANOI_JUDGE_DB", url)
        yield url


@pytest.fixture
def store(location):
    with open_store(location) as store:
        yield store
