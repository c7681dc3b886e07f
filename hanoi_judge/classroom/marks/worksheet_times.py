"""Moodle's worksheet has only the time of a student's last submission. Date each one of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from hanoi_judge.classroom.people.roster import Roster
from hanoi_judge.store.assignments import AssignmentKey, all_versions
from hanoi_judge.store.database import Store
from hanoi_judge.store.records import Attempt


@dataclass(frozen=True)
class WorksheetTimes:
    """What the worksheets say of one student. Times are in ISO form, and so sort as text."""

    current: str | None = None
    by_version: Sequence[tuple[datetime, str]] = ()  # when each was added, and its time

    def of(self, attempts: Sequence[Attempt]) -> Sequence[str | None]:
        """A time for each of the attempts, which come oldest first."""
        as_graded = _as_graded(attempts)
        if not attempts or not self.current:
            return as_graded
        first_graded = min(attempt.recorded_at for attempt in attempts)
        later = (time for added, time in self.by_version if added > first_graded)
        known = sorted({*filter(None, as_graded), *later, self.current})
        # With a time for each attempt, it does not matter which worksheet was added when.
        if all(as_graded) and len(known) == len(attempts):
            return known
        return [*as_graded[:-1], self.current]

    def doubt(self, attempts: Sequence[Attempt]) -> str | None:
        """Why some attempt may have another's time."""
        times = self.of(attempts)
        if not times or not (last := times[-1]):
            return None
        if times.count(last) > 1:
            return (
                "the worksheet has one time for several attempts; "
                "add the newest worksheet, or the one that came with an earlier download"
            )
        if last < max(filter(None, _as_graded(attempts)), default=last):
            return "the worksheet has an earlier time than one before it; add the newest worksheet"
        return None


NO_WORKSHEET = WorksheetTimes()


def worksheet_times(store: Store, task: AssignmentKey, roster: Roster) -> dict[str, WorksheetTimes]:
    """By the roster's key, for those who have a time in the current worksheet."""
    if not roster.has_times:
        return {}
    by_version = defaultdict(list)
    with store.reading() as connection:
        for version in all_versions(connection, *task):
            for row in version.definition["students"]:
                if time := row.get("submitted_at"):
                    by_version[roster.key(row["id"])].append((version.recorded_at, time))
    current = {roster.key(each.id): each.submitted_at for each in roster.students}
    return {key: WorksheetTimes(time, by_version[key]) for key, time in current.items() if time}


def _as_graded(attempts: Sequence[Attempt]) -> list[str | None]:
    return [attempt.extra.get("worksheet_time") for attempt in attempts]
