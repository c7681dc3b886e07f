"""The runs of `grade`, and which attempts each one brought."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from hanoi_judge.store.assignments import AssignmentKey
from hanoi_judge.store.database import Store, pages
from hanoi_judge.store.retractions import IN_FORCE
from hanoi_judge.store.tables import attempts, batches, sightings


@dataclass(frozen=True)
class StoredBatch:
    id: int
    course: str
    assignment: str | None
    recorded_at: datetime
    attempts: int
    is_retracted: bool


class Seen(NamedTuple):
    """What one batch tells of when an attempt was made. Later ones compare greater."""

    saved_at: datetime
    packed_at: datetime
    batch: int


def open_batch(store: Store, fingerprint: str, task: AssignmentKey) -> int:
    """The same input is the same batch, however often it is graded."""
    with store.writing() as connection:
        row = {
            "course": task.course,
            "assignment": task.name or None,
            "recorded_at": datetime.now(UTC),
        }
        return add_batch(connection, {**row, "fingerprint": fingerprint})


def add_batch(connection: Connection, row: dict[str, object]) -> int:
    """Unless its fingerprint is known."""
    known = connection.scalar(select(batches.c.id).filter_by(fingerprint=row["fingerprint"]))
    number = known or (connection.scalar(select(func.max(batches.c.id))) or 0) + 1
    if not known:
        connection.execute(batches.insert(), {**row, "id": number})
    return int(number)


def find_batches(store: Store) -> list[StoredBatch]:
    """The newest first."""
    sizes = select(sightings.c.batch_id, func.count().label("size")).group_by(sightings.c.batch_id)
    about = batches.c.id, batches.c.course, batches.c.assignment, batches.c.recorded_at
    listed = select(*about, batches.c.fingerprint.in_(IN_FORCE).label("is_retracted")).order_by(
        batches.c.id.desc()
    )
    with store.reading() as connection:
        counts = {row.batch_id: row.size for row in connection.execute(sizes)}
        return [
            StoredBatch(**row._asdict(), attempts=counts.get(row.id, 0))
            for row in connection.execute(listed)
        ]


def times_seen(store: Store, ids: Iterable[int]) -> dict[int, list[Seen]]:
    """By attempt, in the batches that stand. Where a file had no date, the attempt's own serves."""
    saved = func.coalesce(sightings.c.saved_at, attempts.c.recorded_at)
    query = (
        select(attempts.c.id, saved, func.coalesce(sightings.c.packed_at, saved), batches.c.id)
        .select_from(sightings.join(attempts).join(batches))
        .where(batches.c.fingerprint.not_in(IN_FORCE))
    )
    seen = defaultdict(list)
    with store.reading() as connection:
        for page in pages(ids):
            for id, *times in connection.execute(query.where(attempts.c.id.in_(page))):
                seen[id].append(Seen(*times))
    return seen
