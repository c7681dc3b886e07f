"""A graded batch and a class's standings, as JSON fields, as rows and as text."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hanoi_judge.classroom.grading import Graded
from hanoi_judge.reports import history
from hanoi_judge.reports.data import result_fields, to_json
from hanoi_judge.reports.files import replacing, write_file
from hanoi_judge.reports.tables import Row, print_table, sheet_cell, to_csv
from hanoi_judge.reports.text import visible

if TYPE_CHECKING:  # pydantic is slow to import
    from hanoi_judge.classroom.standings import Standing

Fields = Mapping[str, object]

BATCH_HEADER = (*history.CSV_HEADER, "set_aside")
TABLE_HEADER = "id", "user", "name", "verdict", "score", "moves", "source", "note"
STANDING_HEADER = (
    *("user", "name", "status", "points", "verdict", "score", "days_late"),
    *("attempts", "attempt", "source", "notes"),
)
MAX_NAMED = 10


def set_aside(graded: Graded) -> list[str]:
    return list(graded.attempt.extra.get("set_aside", ()))


def graded_fields(graded: Graded) -> Fields:
    about = history.attempt_fields(graded.attempt)
    return {**about, **result_fields(graded.result), "set_aside": set_aside(graded)}


def batch_row(graded: Graded) -> Row:
    return [*history.csv_row(graded.attempt), "; ".join(set_aside(graded))]


def table_row(graded: Graded) -> Row:
    attempt, result = graded
    drafts = [str(draft.verdict) for draft in result.drafts]
    lists = {"drafts": drafts, "set aside": set_aside(graded)}
    notes = [result.reason, *(f"{what}: {', '.join(of)}" for what, of in lists.items() if of)]
    who = attempt.id, attempt.user, attempt.display_name
    note = "; ".join(filter(None, notes)) or None
    return *who, result.verdict, result.score, result.moves, attempt.source, note


def print_filled_columns(header: Sequence[str], rows: Sequence[Row]) -> None:
    """A table without the columns in which no row has anything."""
    kept = [at for at in range(len(header)) if any(row[at] not in (None, "") for row in rows)]
    if kept:
        print_table([header[at] for at in kept], [[row[at] for at in kept] for row in rows])
        print()


def print_batch(rows: Sequence[Row]) -> None:
    print_filled_columns(TABLE_HEADER, rows)
    verdicts = (str(row[TABLE_HEADER.index("verdict")]) for row in rows)
    print(f"{len(rows):,} judged: {tally(verdicts)}")


def tally(kinds: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {kind}" for kind, count in Counter(kinds).most_common()) or "none"


def some_of(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED else ""
    return visible(", ".join(names[:MAX_NAMED])) + more


def standing_fields(standing: "Standing") -> Fields:
    counted = standing.counted
    return {
        "user": standing.user,
        "name": standing.name,
        "status": standing.status,
        "points": standing.points,
        "verdict": counted and counted.result.verdict,
        "score": counted and counted.result.score,
        "days_late": counted and counted.days_late,
        "attempts": len(standing.attempts),
        "attempt": counted and counted.attempt.id,
        "source": counted and counted.attempt.source,
        "notes": "; ".join(standing.notes),
    }


def class_summary(standings: Sequence["Standing"]) -> str:
    """How many have each status, and who needs a person."""
    lines = [f"{len(standings):,} in the class: {tally(each.status for each in standings)}"]
    groups: dict[str, list[str]] = {}
    for each in standings:
        if each.points is None or (each.notes and not each.override):
            label = each.status if each.points is None else "graded with a note"
            groups.setdefault(label, []).append(each.user)
    return "\n".join([*lines, *(f"  {label}: {some_of(of)}" for label, of in groups.items())])


def print_records(header: Sequence[str], records: Sequence[Fields], output: str) -> None:
    rows = [[record[name] for name in header] for record in records]
    if output == "json":
        print(to_json(records))
    elif output == "csv":
        print(to_csv(header, rows), end="")
    else:
        print_filled_columns(header, rows)


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Row]) -> None:
    """CSV, or a workbook if the name ends in .xlsx."""
    if path.suffix.lower() != ".xlsx":
        write_file(path, to_csv(header, rows))
        return
    from openpyxl import Workbook

    book = Workbook()
    for row in header, *rows:
        book.worksheets[0].append(list(map(sheet_cell, row)))
    with replacing(path) as draft:
        book.save(draft)


def write_standings(path: Path, standings: Iterable["Standing"]) -> None:
    write_sheet(path, STANDING_HEADER, (list(standing_fields(each).values()) for each in standings))
