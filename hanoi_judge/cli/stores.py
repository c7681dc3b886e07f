"""The store, for commands that only read it."""

from collections.abc import Iterator
from contextlib import contextmanager

from hanoi_judge.cli.notices import notice
from hanoi_judge.store.database import Store, open_store


@contextmanager
def store_to_read(db: str | None) -> Iterator[Store]:
    """A mistyped --db must not look like lost data."""
    with open_store(db) as store:
        yield store
        if db and store.is_new:
            notice(f"there was no store at {store.name}, so an empty one was made; check --db")
