import sys
from typing import Annotated

import typer

from hanoi_judge.cli.options import DbOption, Format, FormatOption
from hanoi_judge.errors import UsageError
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.text import visible
from hanoi_judge.store.database import open_store
from hanoi_judge.store.forgetting import forget, holdings


def command(
    user: Annotated[str, typer.Option(metavar="NAME", help="Whom to forget.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    output: FormatOption = Format.TEXT,
    db: DbOption = None,
) -> None:
    """Remove one person's attempts, traces and overrides for good."""
    with open_store(db) as store:
        held = holdings(store, user)
        if not held:
            raise UsageError(f"the store {store.name} holds nothing on {user}")
        if not (yes or _confirmed(f"Forget {user} for good ({held})?")):
            raise UsageError("nothing was removed: answer y, or give --yes")
        removed = forget(store, user)
    print(to_json(removed) if output is Format.JSON else visible(f"forgot {user}: {removed}"))


def _confirmed(question: str) -> bool:
    print(f"{visible(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.readline()
    if not sys.stdin.isatty():  # nothing echoed the end of the line
        print(file=sys.stderr)
    return answer.strip().lower() in ("y", "yes")
