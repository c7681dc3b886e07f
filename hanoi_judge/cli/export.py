from pathlib import Path
from typing import Annotated

import typer

from hanoi_judge.cli.options import DbOption, FormatOption, OutputFormat
from hanoi_judge.cli.stores import store_to_read
from hanoi_judge.errors import UsageError
from hanoi_judge.reports.files import Outputs
from hanoi_judge.reports.formats import print_outcome
from hanoi_judge.store.transfer import export_history


def command(
    file: Annotated[Path, typer.Argument(help="A new file, which is itself a store.")],
    output: FormatOption = OutputFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Write the whole history to one file, as a backup or to move it."""
    with store_to_read(db) as store:
        if file.exists():
            raise UsageError(f"{file} exists already; export to a new file")
        with Outputs().replacing(file) as draft:
            copied = export_history(store, draft, str(file))
    print_outcome(output, copied, f"exported to {file}: {copied}")
