"""Remove all that the store holds on one person."""

from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, select

from hanoi_judge.store.database import Store, batches
from hanoi_judge.store.tables import attempts, contents, overrides
from hanoi_judge.store.users import user_key


@dataclass(frozen=True)
class Holdings:
    attempts: int
    overrides: int

    def __bool__(self) -> bool:
        return bool(self.attempts or self.overrides)

    def __str__(self) -> str:
        return f"attempts {self.attempts:,}, overrides {self.overrides:,}"


def holdings(store: Store, user: str) -> Holdings:
    with store.reading() as connection:
        return _holdings(connection, user_key(user))


def forget(store: Store, user: str) -> Holdings:
    """Bytes that someone else handed in too stay, as that person's."""
    key = user_key(user)
    with store.writing() as connection:
        removed = _holdings(connection, key)
        theirs = set(connection.scalars(select(attempts.c.digest).filter_by(user_key=key)))
        for table in attempts, overrides:
            connection.execute(table.delete().filter_by(user_key=key))
        is_shared = exists().where(attempts.c.digest == contents.c.digest)
        for digests in batches(theirs):
            connection.execute(contents.delete().where(contents.c.digest.in_(digests), ~is_shared))
    _rewrite_files(store)
    return removed


def _holdings(connection: Connection, key: str) -> Holdings:
    counts = (
        select(func.count()).where(table.c.user_key == key) for table in (attempts, overrides)
    )
    return Holdings(*(connection.execute(count).scalar_one() for count in counts))


def _rewrite_files(store: Store) -> None:
    """A deleted row lingers in a database's files until they are written anew."""
    with store.connect() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("VACUUM")
        else:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            tables = "attempts, judgements, contents, chunks, overrides"
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {tables}")
