"""Judge many submissions and store them. Grading them again stores nothing new."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from hanoi_judge.classroom.bundles import Mark, as_judged, find_trace
from hanoi_judge.classroom.downloads import Submission
from hanoi_judge.judging.result import Result
from hanoi_judge.reading.options import Options
from hanoi_judge.store.contents import pack
from hanoi_judge.store.database import BATCH_ROWS, Store
from hanoi_judge.store.recording import add_judgements, record_attempts
from hanoi_judge.store.records import Attempt, Judgement, NewAttempt, fingerprint_of
from hanoi_judge.store.users import user_key

if TYPE_CHECKING:  # pydantic is slow to import
    from hanoi_judge.classroom.assignments import Assignment

BATCH_BYTES = 16 << 20


class Graded(NamedTuple):
    attempt: Attempt
    result: Result


@dataclass(frozen=True)
class Grader:
    options: Options
    assignment: "Assignment | None" = None
    mark: Mark = as_judged
    drafts: bool = False

    def grade(self, store: Store, submissions: Iterable[Submission]) -> Iterator[Graded]:
        """In order, each once it is committed."""
        for batch in _batches(map(self._judged, submissions)):
            stored = record_attempts(store, batch)
            pairs = zip(stored, (new.judgement for new in batch), strict=True)
            if changes := {old.id: judged for old, judged in pairs if differs(old, judged)}:
                add_judgements(store, changes)
                stored = record_attempts(store, batch)
            yield from map(Graded, stored, (new.judgement.result for new in batch))

    def _judged(self, submission: Submission) -> NewAttempt:
        label, assignment = submission.label, self.assignment
        given = submission.options or self.options
        options = assignment.options(label.user, given) if assignment else given
        finding = find_trace(submission.files, options, self.mark, self.drafts)
        content = pack(finding.content) if finding.content else None
        name, version = (assignment.name, assignment.version) if assignment else (None, None)
        # An assignment's puzzle can change, and the same files are still the same attempt.
        stated = (given.template, given.peg_names, given.encoding) if assignment else given
        identity = name, user_key(label.user), label.attempt, finding.source, stated
        extra = {"late": label.late, "reply": label.reply, "set_aside": finding.set_aside or None}
        return NewAttempt(
            user=label.user,
            source=finding.source,
            fingerprint=fingerprint_of(*identity, content and content.digest),
            display_name=label.name,
            assignment=name,
            submitted_at=label.time,
            extra={key: value for key, value in extra.items() if value is not None},
            content=content,
            judgement=Judgement(options, finding.result, version),
        )


def differs(attempt: Attempt, judgement: Judgement) -> bool:
    """Whether the judgement is of another puzzle than the stored one, or has another outcome."""
    stored, options, result = attempt.result_fields, judgement.options, judgement.result
    is_same_outcome = (stored["verdict"], stored["score"]) == (result.verdict, result.score)
    return not is_same_outcome or fingerprint_of(attempt.options_fields) != fingerprint_of(options)


def _batches(attempts: Iterable[NewAttempt]) -> Iterator[list[NewAttempt]]:
    """Few enough that their bytes can wait in memory."""
    batch: list[NewAttempt] = []
    size = 0
    for attempt in attempts:
        batch.append(attempt)
        size += attempt.content.size if attempt.content else 0
        if len(batch) == BATCH_ROWS or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
