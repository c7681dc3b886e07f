import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from hanoi_judge.classroom.assignments import load_assignment
from hanoi_judge.classroom.gradebook import Filling, fill
from hanoi_judge.classroom.sheets import read_sheet
from hanoi_judge.classroom.standings import Standing, Status, find_standings
from hanoi_judge.cli.options import DbOption, RowFormat, RowFormatOption, option
from hanoi_judge.errors import UsageError
from hanoi_judge.reports import grades
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.files import write_file
from hanoi_judge.reports.text import visible
from hanoi_judge.store.database import open_store


def command(
    assignment: Annotated[str, option("Whose points to give.", "NAME")],
    into: Annotated[Path | None, option("A course site's export to fill in.", "FILE")] = None,
    column: Annotated[str | None, option("The export's column for the points.", "TITLE")] = None,
    id_column: Annotated[str | None, option("The export's column of ids.", "TITLE")] = None,
    encoding: Annotated[str | None, option("The export's, if not Unicode.", "NAME")] = None,
    out: Annotated[Path | None, option("Where to write: .csv or .xlsx.", "FILE")] = None,
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Give each student's points, in a sheet of their own or in a course site's export."""
    if bool(into) != bool(column) or (into and not out):
        raise UsageError("to fill an export, give all of --into, --column and --out")
    if into and out and out.exists() and out.samefile(into):
        raise UsageError("--out is the export itself, which is never overwritten; name a new file")
    if into and out and out.suffix.lower() == ".xlsx":
        raise UsageError("a filled export keeps its own format; leave out --into for .xlsx")
    with open_store(db) as store:
        current = load_assignment(store, assignment)
        standings = find_standings(store, current)
    _check_exportable(assignment, standings)
    if into and column and out:
        filling = fill(read_sheet(into, encoding), column, id_column, current, standings)
        write_file(out, filling.data)
        _print_filling(filling, out, output)
    else:
        if out:
            grades.write_standings(out, standings)
        if not out or output is not RowFormat.TEXT:
            records = list(map(grades.standing_fields, standings))
            grades.print_records(grades.STANDING_HEADER, records, output)
    print(grades.class_summary(standings), file=sys.stderr)


def _check_exportable(name: str, standings: Sequence[Standing]) -> None:
    if not standings:
        raise UsageError(f"{name} has no roster and no attempts; run `grade` first")
    if stale := [standing.user for standing in standings if standing.status is Status.STALE]:
        raise UsageError(
            f"the puzzle has changed since {grades.some_of(stale)} were judged; "
            f"run `regrade --assignment {name} --apply` first"
        )


def _print_filling(filling: Filling, out: Path, output: RowFormat) -> None:
    groups = {name: getattr(filling, name) for name in ("changed", "stayed", "no_match")}
    counts = {name: len(users) for name, users in groups.items()}
    left_out = {"no_match_ids": filling.no_match, "not_in_sheet": filling.not_in_sheet}
    about = {"out": str(out), "column": filling.column, "id_column": filling.id_column}
    if output is RowFormat.JSON:
        print(to_json({**about, **counts, **left_out, "warnings": filling.warnings}))
    elif output is RowFormat.CSV:
        grades.print_records([*about, *counts], [{**about, **counts}], output)
    else:
        print(visible('wrote {out}: "{column}", matched on "{id_column}"'.format_map(about)))
        print("{changed:,} changed, {stayed:,} stayed, {no_match:,} no match".format_map(counts))
    lists = {"rows with no match": filling.no_match, "graded, with no row": filling.not_in_sheet}
    listed = (f"{what}: {grades.some_of(users)}" for what, users in lists.items() if users)
    for warning in *filling.warnings, *listed:
        print(f"warning: {visible(warning)}", file=sys.stderr)
