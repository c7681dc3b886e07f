import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from hanoi_judge.classroom.datasets import RecordReader
from hanoi_judge.classroom.downloads import Download, LayoutChooser, Submission, find_downloads
from hanoi_judge.classroom.grading import Graded, Grader
from hanoi_judge.classroom.layouts import layout_of_pattern, recognise
from hanoi_judge.cli.options import (
    DbOption,
    DraftsOption,
    RowFormat,
    RowFormatOption,
    option,
    with_trace_options,
)
from hanoi_judge.errors import UsageError
from hanoi_judge.reading.options import Options
from hanoi_judge.reports import grades
from hanoi_judge.reports.data import json_list
from hanoi_judge.reports.tables import to_csv
from hanoi_judge.reports.text import visible
from hanoi_judge.store.database import Store, open_store


@with_trace_options
def command(
    paths: Annotated[list[Path], typer.Argument(help="Files, folders, zips or .jsonl data sets.")],
    options: Options,
    assignment: Annotated[str | None, option("Grade under this assignment.", "NAME")] = None,
    out: Annotated[Path | None, option("Write grades, feedback and pages here.", "DIR")] = None,
    name_pattern: Annotated[
        str | None, option(r"How files are named: 'hw-(?P<user>\w+)'.", "REGEX")
    ] = None,
    plain_names: Annotated[
        bool, typer.Option("--plain-names", help="Never take the names for a course site's.")
    ] = False,
    fields: Annotated[
        list[str] | None, option("Where records keep a field: user=model.", "NAME=KEY", "--field")
    ] = None,
    drafts: DraftsOption = False,
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Judge and store many traces: files, folders, a course site's download or a data set."""
    _check_paths(paths, out)
    choose = _layout_chooser(name_pattern, plain_names)
    downloads = list(find_downloads(paths, choose, [out] if out else []))
    _check_downloads(downloads, has_disks=bool(assignment or options.disks))
    batch = Batch(downloads, options, fields or [], drafts, out, output)
    with open_store(db) as store:
        if assignment:
            _grade_class(store, assignment, batch)
        else:
            _grade_files(store, batch)
    if out:
        _notice(f"wrote the reports to {out}")


@dataclass(frozen=True)
class Batch:
    downloads: Sequence[Download]
    options: Options
    fields: Sequence[str]
    drafts: bool
    out: Path | None
    output: RowFormat

    def submissions(self, options: Options, bundled: bool) -> Iterator[Submission]:
        reader = RecordReader.of(options, self.fields)
        return (each for d in self.downloads for each in d.submissions(reader, bundled))

    def grade(self, store: Store, grader: Grader) -> Iterator[Graded]:
        submissions = self.submissions(grader.options, bundled=bool(grader.assignment))
        if sys.stderr.isatty():
            submissions = _with_progress(submissions, self.downloads)
        return grader.grade(store, submissions)


def _grade_files(store: Store, batch: Batch) -> None:
    graded = batch.grade(store, Grader(batch.options, drafts=batch.drafts))
    if not batch.out:
        _print(graded, batch.output)
        return
    from hanoi_judge.reports.feedback import write_batch

    kept = list(graded)
    write_batch(store, batch.out, kept, any(each.data_sets for each in batch.downloads))
    _print(kept, batch.output)


def _grade_class(store: Store, name: str, batch: Batch) -> None:
    from hanoi_judge.classroom.assignments import load_assignment
    from hanoi_judge.classroom.standings import find_standings
    from hanoi_judge.classroom.submitting import Marker
    from hanoi_judge.reports.feedback import write_class

    assignment = load_assignment(store, name)
    assignment.check_not_contradicted(batch.options)
    options = assignment.options("", batch.options)
    marker = Marker(assignment, (each.label.user for each in batch.submissions(options, True)))
    graded = list(batch.grade(store, Grader(options, assignment, marker.mark, batch.drafts)))
    standings = find_standings(store, assignment)
    if batch.out:
        write_class(store, batch.out, assignment, standings)
    _print(graded, batch.output)
    is_text = batch.output is RowFormat.TEXT
    print(grades.class_summary(standings), file=sys.stdout if is_text else sys.stderr)


def _print(batch: Iterable[Graded], output: RowFormat) -> None:
    if output is RowFormat.TEXT:
        grades.print_batch(list(map(grades.table_row, batch)))
    elif output is RowFormat.CSV:
        sys.stdout.write(to_csv(grades.BATCH_HEADER, map(grades.batch_row, batch)))
    else:
        # The results wait in a file: they may not fit in memory, and an error may yet come.
        with tempfile.SpooledTemporaryFile(1 << 20, "w+") as waiting:
            for text in json_list(map(grades.graded_fields, batch)):
                waiting.write(text)  # `writelines` would hold them all before it spills
            waiting.seek(0)
            shutil.copyfileobj(waiting, sys.stdout)


def _with_progress(
    submissions: Iterable[Submission], downloads: Sequence[Download]
) -> Iterator[Submission]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    is_counted = not any(download.data_sets for download in downloads)
    total = sum(len(download.files) for download in downloads) if is_counted else None
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("grading", total=total)
        for submission in submissions:
            yield submission
            progress.advance(task, len(submission.files))


def _layout_chooser(pattern: str | None, plain: bool) -> LayoutChooser:
    given = layout_of_pattern(pattern) if pattern else None
    return (lambda _: given) if given or plain else recognise


def _check_paths(paths: Sequence[Path], out: Path | None) -> None:
    if not any(path.exists() for path in paths):
        raise UsageError(f"{paths[0]}: no such file or folder")
    if not out:
        return
    home = out.resolve()
    for path in map(Path.resolve, paths):
        written = (home / name for name in ("feedback", "feedback.zip", "grades.csv", "pages"))
        if path == home or any(map(path.is_relative_to, written)):
            raise UsageError(f"--out {out} would mix reports with {path}; choose another folder")
    out.mkdir(parents=True, exist_ok=True)


def _check_downloads(downloads: Sequence[Download], has_disks: bool) -> None:
    if not any(download.files for download in downloads):
        raise UsageError("there are no files to grade")
    for download in downloads:
        if not has_disks and len(download.data_sets) < len(download.files):
            raise UsageError("give --disks or --assignment, or one disk would earn full marks")
        if not download.layout:
            continue
        strays = [file.path for file in download.strays]
        if len(strays) == len(download.files):
            raise UsageError(f"--name-pattern matches no file, such as {strays[0]}")
        _notice(f"reading the names as {download.layout.site} gives them")
        if strays:
            _notice(f"these do not fit, and go by their own names: {grades.some_of(strays)}")


def _notice(text: str) -> None:
    print(visible(text), file=sys.stderr)
