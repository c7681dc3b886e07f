"""Find attempts. Each comes with its current judgement."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, and_, func, select

from hanoi_judge.errors import UsageError
from hanoi_judge.judging.result import Verdict
from hanoi_judge.store.database import Store, batches
from hanoi_judge.store.records import Attempt
from hanoi_judge.store.tables import attempts, judgements
from hanoi_judge.store.users import user_key

MAX_INTEGER = 2**31 - 1

_others = judgements.alias()
_latest = select(func.max(_others.c.judged_at)).where(_others.c.attempt_id == attempts.c.id)
_JUDGED = attempts.join(
    judgements,
    and_(
        judgements.c.attempt_id == attempts.c.id,
        judgements.c.judged_at == _latest.correlate(attempts).scalar_subquery(),
    ),
)
_ATTEMPTS = select(
    attempts,
    judgements.c.judged_at,
    judgements.c.judge_version,
    judgements.c.assignment_version,
    judgements.c.options.label("options_fields"),
    judgements.c.result.label("result_fields"),
).select_from(_JUDGED)
_NEWEST_FIRST = attempts.c.recorded_at.desc(), attempts.c.id.desc()


@dataclass(frozen=True)
class Query:
    user: str | None = None
    assignment: str | None = None
    verdict: Verdict | None = None
    since: datetime | None = None
    before: datetime | None = None
    # Of the attempts that pass the filters, only one for each user and assignment.
    only: Literal["best", "latest"] | None = None
    limit: int | None = None

    def covers(self, time: datetime) -> bool:
        return not (self.since and time < self.since) and not (self.before and time >= self.before)


def find_attempts(store: Store, query: Query) -> Iterator[Attempt]:
    """Newest first. They are fetched in batches, and no lock is held in between."""
    with store.reading() as connection:
        ids = connection.scalars(_matching_ids(query)).all()
    for batch in batches(ids):
        found = {attempt.id: attempt for attempt in _fetch(store, attempts.c.id.in_(batch))}
        yield from (found[id] for id in batch if id in found)


def get_attempt(store: Store, id: int) -> Attempt:
    found = _fetch(store, attempts.c.id == id) if 0 < id <= MAX_INTEGER else []
    if not found:
        raise UsageError(f"there is no attempt {id} in the store {store.name}")
    return found[0]


def attempts_by_fingerprint(store: Store, fingerprints: Iterable[str]) -> dict[str, Attempt]:
    return {
        attempt.fingerprint: attempt
        for batch in batches(fingerprints)
        for attempt in _fetch(store, attempts.c.fingerprint.in_(batch))
    }


def ids_by_fingerprint(connection: Connection, batch: Collection[str]) -> dict[str, int]:
    known = select(attempts.c.fingerprint, attempts.c.id).where(attempts.c.fingerprint.in_(batch))
    return {row.fingerprint: row.id for row in connection.execute(known)}


def _fetch(store: Store, condition: ColumnElement[bool]) -> list[Attempt]:
    with store.reading() as connection:
        rows = connection.execute(_ATTEMPTS.where(condition)).all()
    return [Attempt(**row._asdict()) for row in rows]


def _matching_ids(query: Query) -> Select[Any]:
    needs_judgement = query.verdict or query.only == "best"
    matching = select(attempts.c.id).select_from(_JUDGED if needs_judgement else attempts)
    matching = matching.where(*_conditions(query))
    if query.only:
        best_first = [judgements.c.score.desc().nulls_last()] if query.only == "best" else []
        rank = func.row_number().over(
            partition_by=(attempts.c.user_key, attempts.c.assignment),
            order_by=(*best_first, *_NEWEST_FIRST),
        )
        ranked = matching.add_columns(rank.label("rank")).subquery()
        firsts = select(ranked.c.id).where(ranked.c.rank == 1)
        matching = select(attempts.c.id).where(attempts.c.id.in_(firsts))
    return matching.order_by(*_NEWEST_FIRST).limit(query.limit and min(query.limit, MAX_INTEGER))


def _conditions(query: Query) -> Iterator[ColumnElement[bool]]:
    if query.user is not None:
        yield attempts.c.user_key == user_key(query.user)
    if query.assignment is not None:
        yield attempts.c.assignment == query.assignment
    if query.verdict:
        yield judgements.c.verdict == query.verdict.value
    if query.since:
        yield attempts.c.recorded_at >= query.since
    if query.before:
        yield attempts.c.recorded_at < query.before
