"""What students get back: the folder that `grade --out` writes, and Gradescope's results."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hanoi_judge.classroom.assignments import Assignment
from hanoi_judge.classroom.gradescope import Run
from hanoi_judge.classroom.grading import Graded
from hanoi_judge.classroom.standings import Standing
from hanoi_judge.judging.examination import Examination, examine
from hanoi_judge.judging.result import Result, Verdict
from hanoi_judge.judging.scenes import counted
from hanoi_judge.reports import grades
from hanoi_judge.reports.class_entry import Entry
from hanoi_judge.reports.class_pages import write_class_pages
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.files import replacing, write_file
from hanoi_judge.reports.terminal import report_text
from hanoi_judge.reports.text import visible
from hanoi_judge.store.contents import load_content
from hanoi_judge.store.database import Store
from hanoi_judge.store.records import Attempt

GRADES, FEEDBACK, UPLOAD = "grades.csv", "feedback", "feedback.zip"
MAX_STEM_BYTES = 180


class Letter(NamedTuple):
    """One student's feedback."""

    user: str
    reply: str | None  # how the name must begin for a course site to take it back
    text: str


def write_batch(store: Store, folder: Path, batch: Sequence[Graded], is_data_set: bool) -> None:
    entries = [_entry(store, graded) for graded in batch]
    write_class_pages(folder, entries, is_data_set=is_data_set)
    by_user: dict[str, list[Graded]] = {}
    for graded in batch:
        by_user.setdefault(graded.attempt.user_key, []).append(graded)
    _write_letters(folder, [_letter(own, own[0].attempt.user) for own in by_user.values()])
    grades.write_sheet(folder / GRADES, grades.BATCH_HEADER, map(grades.batch_row, batch))


def write_class(
    store: Store, folder: Path, assignment: Assignment, standings: Sequence[Standing]
) -> None:
    """Each student's feedback is on the attempt that counts, whichever download brought it."""
    entries, letters = [], []
    for standing in standings:
        entry, status = Entry(standing.user), _status(standing)
        mark = _mark(assignment, standing.points, status)
        heading = visible(f"{assignment.name}, {standing.name or standing.user}: {mark}") + "\n"
        if standing.counted:
            graded = Graded(standing.counted.attempt, standing.counted.result)
            entry = _entry(store, graded)
            letters.append(_letter([graded], standing.user, heading))
        elif standing.override:
            letters.append(Letter(standing.user, None, heading))
        entry = replace(entry, user=standing.user, name=standing.name, points=standing.points)
        entries.append(replace(entry, status=status, attention=standing.notes))
    write_class_pages(folder, entries, assignment.name, max_points=assignment.points)
    _write_letters(folder, letters)
    grades.write_standings(folder / GRADES, standings)


def write_gradescope_results(folder: Path, run: Run) -> None:
    """A trace that needs a person gets no score, which is not a score of zero."""
    finding, result = run.finding, run.finding.result
    score = {} if run.points is None else {"score": run.points}
    test = {
        "name": "Tower of Hanoi",
        **score,
        "max_score": run.assignment.points,
        "status": "passed" if result.verdict is Verdict.OPTIMAL else "failed",
        "output": _report(result, finding.source, finding.set_aside),
        "output_format": "text",  # by default it would be shown as HTML
        "visibility": "visible",
    }
    mark = _mark(run.assignment, run.points, _lateness(run.days_late))
    output = f"{mark}\n{result.verdict}: {visible(result.headline)}"
    results = {**score, "output": output, "output_format": "text", "tests": [test]}
    folder.mkdir(exist_ok=True)
    write_file(folder / "results.json", to_json(results))


def _entry(store: Store, graded: Graded) -> Entry:
    attempt, result = graded
    replay = partial(_examine_again, store, attempt)
    return Entry(attempt.user, attempt.display_name or "", attempt.source, result, examine=replay)


def _examine_again(store: Store, attempt: Attempt) -> Examination:
    return examine(load_content(store, attempt.digest or ""), attempt.options, attempt.source)


def _status(standing: Standing) -> str:
    if standing.override:
        return f"set by the instructor: {standing.override.reason}"
    return _lateness(standing.counted.days_late) if standing.counted else ""


def _lateness(days: int | None) -> str:
    return f"{counted(days, 'day')} late" if days else ""


def _mark(assignment: Assignment, points: float | None, status: str) -> str:
    mark = "not graded yet" if points is None else f"{points:g} of {assignment.points:g} points"
    return f"{mark} ({status})" if status else mark


def _report(result: Result, source: str, set_aside: Sequence[str]) -> str:
    others = "".join(f"  Set aside: {visible(file)}\n" for file in set_aside)
    return report_text(result, source) + others


def _letter(own: Sequence[Graded], user: str, *heading: str) -> Letter:
    reports = (_report(each.result, each.attempt.source, grades.set_aside(each)) for each in own)
    return Letter(user, own[0].attempt.extra.get("reply"), "\n".join([*heading, *reports]))


def _write_letters(folder: Path, letters: Sequence[Letter]) -> None:
    (folder / FEEDBACK).mkdir(parents=True, exist_ok=True)
    stems = (f"{letter.reply}_feedback" if letter.reply else letter.user for letter in letters)
    named = list(zip(file_names(stems), letters, strict=True))
    for name, letter in named:
        write_file(folder / FEEDBACK / name, letter.text)
    if replies := [name for name, letter in named if letter.reply]:
        with replacing(folder / UPLOAD) as draft, zipfile.ZipFile(draft, "w") as upload:
            for name in replies:
                upload.write(folder / FEEDBACK / name, name)


def file_names(stems: Iterable[str]) -> Iterator[str]:
    """Plain, short and distinct in any letter case, whatever an archive called the student."""
    taken: set[str] = set()
    for wanted in stems:
        safe = re.sub(r"[^\w .,'@-]|^[.-]", "-", wanted).encode()
        name = stem = safe[-MAX_STEM_BYTES:].decode(errors="ignore")  # the site's ids come last
        if name.casefold() in taken:
            name = f"{stem} ({len(taken)})"
        taken.add(name.casefold())
        yield f"{name}.txt"
