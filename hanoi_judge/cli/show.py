import sys
from typing import Annotated

import typer

from hanoi_judge.cli.options import DbOption, Format, FormatOption
from hanoi_judge.cli.traces import print_result
from hanoi_judge.errors import UsageError
from hanoi_judge.reports.history import attempt_caption, attempt_fields
from hanoi_judge.store.contents import load_content
from hanoi_judge.store.database import open_store
from hanoi_judge.store.queries import get_attempt


def command(
    id: Annotated[int, typer.Argument(help="An attempt's id, as `history` lists it.")],
    trace: Annotated[
        bool, typer.Option("--trace", help="Write the submitted bytes, unchanged.")
    ] = False,
    output: FormatOption = Format.TEXT,
    db: DbOption = None,
) -> None:
    """Print a stored attempt's report."""
    with open_store(db) as store:
        attempt = get_attempt(store, id)
        if not trace:
            print_result(attempt.result, attempt_fields(attempt), output, attempt_caption(attempt))
        elif attempt.digest:
            sys.stdout.buffer.writelines(load_content(store, attempt.digest).blocks())
        else:
            raise UsageError(f"attempt {id} has no trace: {attempt.result.reason}")
