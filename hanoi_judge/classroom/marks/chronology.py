"""When a student handed in each attempt, and in what order, though some sites give no times."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from typing import NamedTuple

from hanoi_judge.classroom.assignments.lateness import instant
from hanoi_judge.classroom.marks.worksheet_times import NO_WORKSHEET, WorksheetTimes
from hanoi_judge.intake.attachments import attachment_of
from hanoi_judge.store.assignments import AssignmentKey, assignment_keys
from hanoi_judge.store.batches import Seen, times_seen
from hanoi_judge.store.database import Store
from hanoi_judge.store.records import Attempt


class Dated(NamedTuple):
    attempt: Attempt
    sent: datetime | None


@dataclass(frozen=True)
class Chronology:
    zone: tzinfo
    seen: Mapping[int, Sequence[Seen]]  # by attempt

    def in_order(
        self, attempts: Sequence[Attempt], worksheet: WorksheetTimes = NO_WORKSHEET
    ) -> list[Dated]:
        """Oldest first."""
        timed = [Dated(each, each.submitted_at) for each in attempts if each.submitted_at]
        timed.sort(key=lambda each: instant(each.sent or datetime.min, self.zone))
        by_age = self._by_age([each for each in attempts if not each.submitted_at])
        times = (datetime.fromisoformat(time) if time else None for time in worksheet.of(by_age))
        untimed = list(map(Dated, by_age, times))
        # The two kinds cannot be compared, so the kind that was stored last goes last.
        if timed and untimed and untimed[-1].attempt.recorded_at < timed[-1].attempt.recorded_at:
            return untimed + timed
        return timed + untimed

    def doubt(self, in_order: Sequence[Attempt]) -> str | None:
        """Why the last of them may not be the latest."""
        last = in_order[-1]
        if len({attempt.submitted_at is None for attempt in in_order}) > 1:
            return f"only some attempts have a time; attempt {last.id} was stored later, and counts"
        graded_last = max(reversed(in_order), key=self._last_batch)
        if graded_last is last or last.submitted_at:
            return None
        return f"attempt {graded_last.id} was graded later, but is older than attempt {last.id}"

    def _by_age(self, attempts: Sequence[Attempt]) -> list[Attempt]:
        """By Canvas's numbers, or else by the newest download that each was in."""
        by_download = sorted(attempts, key=lambda attempt: max(self._seen(attempt)))
        numbers: dict[int, int] = {}
        for attempt in attempts:
            file = attachment_of(attempt)
            if not file or not file.number:
                return by_download
            numbers[attempt.id] = file.number
        return sorted(by_download, key=lambda attempt: numbers[attempt.id])

    def _last_batch(self, attempt: Attempt) -> int:
        return max(seen.batch for seen in self._seen(attempt))

    def _seen(self, attempt: Attempt) -> Sequence[Seen]:
        return self.seen.get(attempt.id) or [Seen(attempt.recorded_at, attempt.recorded_at, 0)]


def as_sent(store: Store, series: Collection[Sequence[Attempt]]) -> Iterator[Sequence[Attempt]]:
    """Each series is one person's at one task, in the order of storing.

    That is the order of sending too, except in an assignment, whose downloads come in any order.
    """
    seen = times_seen(store, (each.id for own in filter(_needs_sorting, series) for each in own))
    for own in series:
        if _needs_sorting(own):
            yield [each.attempt for each in Chronology(_zone_for(store, own), seen).in_order(own)]
        else:
            yield own


def _needs_sorting(attempts: Sequence[Attempt]) -> bool:
    return len(attempts) > 1 and attempts[0].assignment is not None


def _zone_for(store: Store, attempts: Sequence[Attempt]) -> tzinfo:
    """Any will do, unless only some of the times have one of their own."""
    have_zones = {bool(each.submitted_at.tzinfo) for each in attempts if each.submitted_at}
    key = AssignmentKey(attempts[0].course, attempts[0].assignment or "")
    if len(have_zones) < 2 or key not in assignment_keys(store):
        return UTC
    from hanoi_judge.classroom.assignments.versions import load_current  # slow to import

    return load_current(store, key).zone
