import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer

from hanoi_judge.cli.options import DbOption, RowFormat, RowFormatOption
from hanoi_judge.errors import UsageError
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.statistics import Group, Sample, flat_fields, print_groups, summarise
from hanoi_judge.reports.tables import to_csv
from hanoi_judge.store.database import open_store
from hanoi_judge.store.queries import Query, find_attempts
from hanoi_judge.store.records import Attempt

_PUZZLE = ("disks", "pegs", "rule", "start", "goal")
_KEYS = ("user", "assignment", *_PUZZLE)


def command(
    by: Annotated[
        str, typer.Option(metavar="KEY,...", help=f"Any of {', '.join(_KEYS)}; or none.")
    ] = "user",
    assignment: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only for this assignment.")
    ] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="Only this user's.")] = None,
    k: Annotated[str, typer.Option("--k", metavar="K,...", help="For pass@k.")] = "1,5,10",
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Sum up the stored results by group."""
    keys, ks = _parse_keys(by), _parse_ks(k)
    with open_store(db) as store:
        groups = _grouped(find_attempts(store, Query(user, assignment)), keys, ks)
    if output is RowFormat.JSON:
        print(to_json([dict(zip(keys, key, strict=True)) | vars(each) for key, each in groups]))
    elif not groups:
        print("no attempts found", file=sys.stderr)
    elif output is RowFormat.CSV:
        rows = [(*key, *flat_fields(each).values()) for key, each in groups]
        sys.stdout.write(to_csv((*keys, *flat_fields(groups[0][1])), rows))
    else:
        print_groups(keys, groups)


def _grouped(attempts: Iterable[Attempt], keys: Sequence[str], ks: Sequence[int]) -> list[Group]:
    samples: defaultdict[tuple[object, ...], list[Sample]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for attempt in attempts:
        # An inferred start or goal is part of the answer, so it cannot tell problems apart.
        puzzle = {name: attempt.options_fields[name] for name in _PUZZLE}
        puzzle["disks"] = puzzle["disks"] or attempt.result.disks
        user = spellings.setdefault(attempt.user_key, attempt.user)
        values = {"user": user, "assignment": attempt.assignment, **puzzle}
        sample = Sample.of(attempt.result, problem=(user, *puzzle.values()))
        samples[tuple(values[key] for key in keys)].append(sample)
    in_order = sorted(samples, key=lambda key: [(value is None, value) for value in key])
    return [(key, summarise(samples[key], ks)) for key in in_order]


def _parse_keys(text: str) -> list[str]:
    keys = [] if text == "none" else [key.strip() for key in text.split(",")]
    if not set(keys) <= set(_KEYS):
        raise UsageError(f"--by takes none, or any of {', '.join(_KEYS)}, not {text!r}")
    return list(dict.fromkeys(keys))


def _parse_ks(text: str) -> list[int]:
    try:
        ks = sorted({int(part) for part in text.split(",")})
    except ValueError:
        ks = [0]
    if ks[0] < 1:
        raise UsageError(f"--k takes whole numbers from 1, such as 1,5,10, not {text!r}")
    return ks
