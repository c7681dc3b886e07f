from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Annotated

import typer

from hanoi_judge.cli.options import (
    DbOption,
    DraftsOption,
    Format,
    FormatOption,
    TraceArgument,
    with_trace_options,
)
from hanoi_judge.cli.traces import exit_by_verdict, open_trace, print_result
from hanoi_judge.errors import UsageError
from hanoi_judge.judging.examination import examine
from hanoi_judge.reading.options import Options
from hanoi_judge.reports.history import attempt_caption, attempt_fields
from hanoi_judge.store.contents import pack
from hanoi_judge.store.database import open_store
from hanoi_judge.store.recording import record_attempts
from hanoi_judge.store.records import Judgement, NewAttempt
from hanoi_judge.store.users import login_name


@with_trace_options
def command(
    trace: TraceArgument,
    options: Options,
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose it is. By default, your login name.")
    ] = None,
    assignment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take the puzzle and rubric from this.")
    ] = None,
    drafts: DraftsOption = False,
    output: FormatOption = Format.TEXT,
    db: DbOption = None,
) -> None:
    """Judge a trace, and store the attempt."""
    user = login_name() if user is None else user.strip()
    if not user:
        raise UsageError("--user is empty")
    if drafts and assignment is not None:
        raise UsageError("choose one of --drafts and --assignment")
    content, source = open_trace(trace)
    submitted_at = datetime.now(UTC)  # judging a long trace must not make it late
    with ThreadPoolExecutor(1) as thread, open_store(db) as store:
        packing = thread.submit(pack, content)
        if assignment is None:
            judgement = Judgement(options, examine(content, options, source, drafts).result)
        else:
            from hanoi_judge.classroom.submitting import judge_for_assignment

            judgement = judge_for_assignment(store, assignment, user, content, options, source)
        new = NewAttempt(
            user=user,
            source=source,
            assignment=assignment,
            submitted_at=submitted_at,
            content=packing.result(),
            judgement=judgement,
        )
        (attempt,) = record_attempts(store, [new])
    print_result(judgement.result, attempt_fields(attempt), output, attempt_caption(attempt))
    exit_by_verdict(judgement.result)
