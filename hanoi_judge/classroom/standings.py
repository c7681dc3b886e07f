"""Where each student stands. Nothing here is stored: it follows from the current version."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from hanoi_judge.classroom.assignments import Assignment
from hanoi_judge.classroom.lateness import instant
from hanoi_judge.classroom.submitting import Marker
from hanoi_judge.judging.result import Result
from hanoi_judge.store.database import Store
from hanoi_judge.store.overrides import Override, find_overrides
from hanoi_judge.store.queries import Query, find_attempts
from hanoi_judge.store.records import Attempt


class Status(StrEnum):
    """Only a graded student has points. None of the others is a zero."""

    GRADED = "graded"
    UNREADABLE = "unreadable"
    MISSING = "missing"
    NOT_ON_ROSTER = "not_on_roster"
    STALE = "stale"  # judged under a puzzle that has changed since


@dataclass(frozen=True)
class Marked:
    attempt: Attempt
    result: Result  # scored by the current rubric
    days_late: int | None
    points: float | None
    is_stale: bool


@dataclass(frozen=True)
class Standing:
    user: str
    name: str
    status: Status
    points: float | None
    attempts: Sequence[Marked]  # oldest first
    counted: Marked | None
    override: Override | None
    notes: Sequence[str] = ()  # for the instructor: they may name other students


def find_standings(store: Store, assignment: Assignment) -> list[Standing]:
    """The roster in its order, then everyone else who has an attempt or an override."""
    key = assignment.roster.key
    users = {key(student.id): student.id for student in assignment.roster.students}
    attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
    for attempt in reversed(list(find_attempts(store, Query(assignment=assignment.name)))):
        users.setdefault(key(attempt.user), attempt.user)
        attempts[key(attempt.user)].append(attempt)
    overrides = overrides_in_force(store, assignment)
    users |= {who: each.user for who, each in overrides.items() if who not in users}
    marker = Marker(assignment, users.values())
    standings = (
        _standing(assignment, user, attempts[who], overrides.get(who))
        for who, user in users.items()
    )
    return [replace(each, notes=list(_notes(assignment, marker, each))) for each in standings]


def overrides_in_force(store: Store, assignment: Assignment) -> dict[str, Override]:
    """By the roster's key, since one may be set under one id and withdrawn under another."""
    latest = {assignment.roster.key(o.user): o for o in find_overrides(store, assignment.name)}
    return {who: override for who, override in latest.items() if override.points is not None}


def _marked(assignment: Assignment, attempt: Attempt) -> Marked:
    result = assignment.scored(attempt.result)
    days = assignment.days_late(attempt.user, attempt.submitted_at)
    is_stale = attempt.options != assignment.options(attempt.user, attempt.options)
    return Marked(attempt, result, days, assignment.points_for(result.score, days), is_stale)


def _standing(
    assignment: Assignment, user: str, attempts: Sequence[Attempt], override: Override | None
) -> Standing:
    # The time of import never makes an attempt late, but it can put attempts in order.
    in_order = sorted(
        attempts, key=lambda each: instant(each.submitted_at or each.recorded_at, assignment.zone)
    )
    marks = [_marked(assignment, attempt) for attempt in in_order]
    counted = marks[-1] if marks else None
    if assignment.definition.counts == "best":
        scored = [mark for mark in marks if mark.points is not None]
        counted = max(scored, key=lambda mark: mark.points or 0, default=counted)

    status, points = Status.GRADED, None
    if not assignment.roster.admits(user):
        status = Status.NOT_ON_ROSTER
    elif override:
        points = override.points
    elif not counted:
        status = Status.MISSING
    elif any(mark.is_stale for mark in marks):
        status = Status.STALE
    elif (points := counted.points) is None:
        status = Status.UNREADABLE
    student = assignment.roster.find(user)
    names = [student.name if student else None, *(attempt.display_name for attempt in in_order)]
    return Standing(user, next(filter(None, names), ""), status, points, marks, counted, override)


def _notes(assignment: Assignment, marker: Marker, standing: Standing) -> Iterator[str]:
    if override := standing.override:
        yield f"overridden by {override.author}: {override.reason}"
    if standing.status is Status.NOT_ON_ROSTER:
        yield "not on the roster, so there are no points"
    if standing.status is Status.STALE:
        yield "the puzzle has changed; run `regrade --apply`"
    if not (counted := standing.counted):
        return
    if counted.points is None:
        yield counted.result.reason or "the score needs a person"
    is_marked_late = counted.attempt.extra.get("late")
    if counted.days_late is None and is_marked_late:
        yield "the site marks it late, and gives no time"
    is_unknown = counted.days_late is None and is_marked_late is not False
    if is_unknown and assignment.definition.late.percent_per_day:
        yield "its time is unknown, so no late penalty was applied"
    for mark in standing.attempts:
        if mark is not counted and mark.points is None and counted.points != assignment.points:
            yield f"attempt {mark.attempt.id} is unreadable"
        if classmate := marker.classmate(mark.result):
            yield f"attempt {mark.attempt.id} solves the puzzle of {classmate}"
