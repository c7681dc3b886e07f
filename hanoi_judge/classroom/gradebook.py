"""Fill one column of the instructor's own export."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_judge.classroom.assignments import Assignment
from hanoi_judge.classroom.sheets import Sheet, cell_text, id_in
from hanoi_judge.classroom.standings import Standing
from hanoi_judge.errors import UsageError

EXCUSED = "EX"
_DECIMAL = re.compile(r"\d+([.,])\d{1,2}|\d+([.,])\d{4,}")  # 1,000 could be either


@dataclass(frozen=True)
class Filling:
    data: bytes
    column: str
    id_column: str
    changed: list[str]  # the ids in those rows
    stayed: list[str]
    no_match: list[str]
    not_in_sheet: list[str]  # students who have points, and no row to take them
    warnings: list[str]


def fill(
    sheet: Sheet,
    title: str,
    id_title: str | None,
    assignment: Assignment,
    standings: Sequence[Standing],
) -> Filling:
    key, column = assignment.roster.key, sheet.column(title)
    unplaced = {key(standing.user): standing for standing in standings}
    points = {who: standing.points for who, standing in unplaced.items()}
    ids = _id_column(sheet, id_title, assignment, standings)
    if column == ids or column in sheet.id_columns:
        raise UsageError(f"the column {title} holds ids, not grades")
    mark = _decimal_mark(sheet, column)
    texts: dict[int, str] = {}
    changed, stayed, no_match, warnings = [], [], [], _check_maximum(sheet, column, assignment)
    for number, row in enumerate(sheet.rows):
        if not (user := id_in(cell_text(row, ids))):
            continue
        unplaced.pop(key(user), None)
        old, new = cell_text(row, column), points.get(key(user))
        if key(user) not in points:
            no_match.append(user)
        elif new is None or new == _number(old):
            stayed.append(user)
        elif old.upper() == EXCUSED:
            stayed.append(user)
            warnings.append(f"{user} is excused, so the cell was kept")
        else:
            changed.append(user)
            texts[number] = f"{new:.2f}".rstrip("0").rstrip(".").replace(".", mark)
    left_out = [standing.user for standing in unplaced.values() if standing.points is not None]
    titles = sheet.header[column].text, sheet.header[ids].text
    data = sheet.with_cells(column, texts)
    return Filling(data, *titles, changed, stayed, no_match, left_out, warnings)


def _id_column(
    sheet: Sheet, title: str | None, assignment: Assignment, standings: Sequence[Standing]
) -> int:
    """Of the columns that hold ids, the one that knows most of the class."""
    key = assignment.roster.key
    known = {key(standing.user) for standing in standings}

    def matches(column: int) -> int:
        return len(known & {key(id_in(cell_text(row, column))) for row in sheet.rows})

    best = sheet.column(title) if title else max(sheet.id_columns, key=matches, default=None)
    if best is None or not matches(best):
        examples = ", ".join(standing.user for standing in standings[:3])
        raise UsageError(
            f"no row of {sheet.path} has a student's id, such as {examples}; "
            f"name the column with --id-column; {sheet.listing}"
        )
    return best


def _decimal_mark(sheet: Sheet, column: int) -> str:
    own = (cell_text(row, column) for row in sheet.rows)
    anywhere = (cell.text for row in sheet.rows for cell in row)
    for texts in own, anywhere:
        marks = [found[1] or found[2] for found in map(_DECIMAL.fullmatch, texts) if found]
        if marks:
            return max(".,", key=marks.count)
    return "," if sheet.separator == ";" else "."


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+(?:[.,]\d+)?", text) else None


def _check_maximum(sheet: Sheet, column: int, assignment: Assignment) -> list[str]:
    """Each site states the column's maximum in a place of its own."""
    stated = re.findall(r"(?:Total Pts|MaxPoints): ?([\d.,]+)", sheet.header[column].text)
    stated += (cell_text(row, column) for row in sheet.rows if row[0].text == "Points Possible")
    stated += (cell_text(sheet.rows[0], at) for at in sheet.columns_named("maximumgrade"))
    return [
        f"the column is out of {text}, and the assignment out of {assignment.points:g}"
        for text in stated
        if _number(text) not in (None, assignment.points)
    ]
