import sys
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from hanoi_judge.cli.options import DbOption, RowFormat, RowFormatOption, option
from hanoi_judge.errors import UsageError
from hanoi_judge.judging.result import Verdict
from hanoi_judge.reports import history
from hanoi_judge.reports.data import json_list
from hanoi_judge.reports.tables import to_csv
from hanoi_judge.store.database import open_store
from hanoi_judge.store.overrides import Override, find_overrides
from hanoi_judge.store.queries import Query, find_attempts


def command(
    user: Annotated[str | None, option("Only this user's, with their progress.", "NAME")] = None,
    assignment: Annotated[str | None, option("Only for this assignment.", "NAME")] = None,
    verdict: Annotated[Verdict | None, option(f"One of {', '.join(Verdict)}.", "VERDICT")] = None,
    since: Annotated[
        str | None, option("From 2027-03-01 or 2027-03-01T09:30, in UTC by default.", "TIME")
    ] = None,
    until: Annotated[str | None, option("Up to and including this day or time.", "TIME")] = None,
    best: Annotated[
        bool, typer.Option("--best", help="The best for each user and assignment.")
    ] = False,
    latest: Annotated[
        bool, typer.Option("--latest", help="The latest for each user and assignment.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="The newest N.")] = None,
    overrides: Annotated[
        bool, typer.Option("--overrides", help="List overrides instead of attempts.")
    ] = False,
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """List stored attempts, newest first."""
    if best and latest:
        raise UsageError("choose one of --best and --latest")
    if overrides and (best or latest or verdict):
        raise UsageError("--best, --latest and --verdict select attempts, not overrides")
    query = Query(
        user,
        assignment,
        verdict,
        since=None if since is None else _period("--since", since)[0],
        before=None if until is None else _period("--until", until)[1],
        only="best" if best else "latest" if latest else None,
        limit=limit,
    )
    with open_store(db) as store:
        by_hand = find_overrides(store, assignment, user)
        in_period = [each for each in reversed(by_hand) if query.covers(each.recorded_at)][:limit]
        attempts = find_attempts(store, query)
        if overrides:
            _print_overrides(in_period, output)
        elif output is RowFormat.JSON:
            sys.stdout.writelines(json_list(history.history_records(attempts, by_hand)))
        elif output is RowFormat.CSV:
            sys.stdout.write(to_csv(history.CSV_HEADER, map(history.csv_row, attempts)))
        else:
            is_whole_story = user is not None and not (verdict or query.only or limit)
            history.print_attempts(attempts, with_progress=is_whole_story)
            if in_period:
                print()
                history.print_overrides(in_period)


def _period(flag: str, text: str) -> tuple[datetime, datetime]:
    """The start and end of the day, minute or second that the text names."""
    try:
        start = datetime.fromisoformat(text)
        length = timedelta(days=1)
        if len(text) > len("2027-03-01"):
            has_seconds = start.second or start.microsecond or f"{start:%H:%M:%S}" in text
            length = timedelta(seconds=1 if has_seconds else 60)
        start = start.astimezone(UTC) if start.tzinfo else start.replace(tzinfo=UTC)
        return start, start + min(length, datetime.max.replace(tzinfo=UTC) - start)
    except (ValueError, OverflowError) as error:
        raise UsageError(
            f"{flag} takes a day or a time, such as 2027-03-01 or 2027-03-01T09:30, not {text!r}"
        ) from error


def _print_overrides(overrides: list[Override], output: RowFormat) -> None:
    records = [history.override_fields(override) for override in overrides]
    if output is RowFormat.JSON:
        sys.stdout.writelines(json_list(records))
    elif output is RowFormat.CSV:
        sys.stdout.write(to_csv(history.OVERRIDE_HEADER, (list(r.values()) for r in records)))
    else:
        history.print_overrides(overrides)
