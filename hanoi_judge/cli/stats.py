from contextlib import suppress
from typing import Annotated

from hanoi_judge.classroom.people.selections import Selection, conditions
from hanoi_judge.cli.notices import notice
from hanoi_judge.cli.options import (
    BatchOption,
    CourseOption,
    DbOption,
    RowFormat,
    RowFormatOption,
    WhereOption,
    option,
)
from hanoi_judge.cli.stores import store_to_read
from hanoi_judge.errors import UsageError
from hanoi_judge.reports.figures.agreement import LabelColumn
from hanoi_judge.reports.figures.group_tables import print_groups
from hanoi_judge.reports.figures.groups import KEYS, grouped
from hanoi_judge.reports.formats import Listing
from hanoi_judge.store.queries import Query


def command(
    by: Annotated[
        str, option(f"Any of {', '.join(KEYS)} and the kept columns; or none.", "KEY,...")
    ] = "user",
    assignment: Annotated[str | None, option("Only for this assignment.", "NAME")] = None,
    user: Annotated[str | None, option("Only this user's.", "NAME")] = None,
    course: CourseOption = None,
    batch: BatchOption = None,
    where: WhereOption = None,
    k: Annotated[str, option("For pass@k.", "K,...", "--k")] = "1,5,10",
    label: Annotated[
        str | None, option("Compare with a kept label, which says what is solved.", "COLUMN")
    ] = None,
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Sum up the stored results by group."""
    keys = [] if by == "none" else [key.strip() for key in by.split(",")]
    ks = _parse_ks(k)
    with store_to_read(db) as store:
        query = Query(course, assignment, batch=batch)
        selection = Selection(store, query, user, conditions(where or ()))
        for message in selection.unknown_names():
            notice(message)
        grouping = grouped(selection, keys, ks, LabelColumn.parse(label) if label else None)
    if not grouping.groups:
        notice("no attempts found")
    if grouping.groups or output is RowFormat.JSON:
        listing = Listing((), grouping.row, grouping.fields, lambda _: print_groups(*grouping))
        listing.print(grouping.groups, output)


def _parse_ks(text: str) -> list[int]:
    with suppress(ValueError):
        ks = sorted({int(part) for part in text.split(",")})
        if ks[0] >= 1:
            return ks
    raise UsageError(f"--k takes whole numbers from 1, such as 1,5,10, not {text!r}")
