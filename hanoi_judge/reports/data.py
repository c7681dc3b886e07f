"""Results as JSON."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from hanoi_judge.judging.result import Result


def result_fields(result: Result) -> Mapping[str, object]:
    return vars(result)


def to_json(value: object) -> str:
    """Plain ASCII, so that no character of a user's can act on a terminal."""
    return json.dumps(value, default=_plain)


def json_list(records: Iterable[object]) -> Iterator[str]:
    """A record at a time, since there can be more than fit in memory."""
    separator = "["
    for record in records:
        yield separator + to_json(record)
        separator = ",\n"
    yield "[]\n" if separator == "[" else "]\n"


def _plain(value: Any) -> object:
    return value.isoformat() if isinstance(value, datetime) else vars(value)
