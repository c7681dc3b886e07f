"""What the commands that judge one trace have in common."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

import typer

from hanoi_judge.cli.options import Format
from hanoi_judge.judging.result import Result, Verdict
from hanoi_judge.reading.content import Content
from hanoi_judge.reports.data import result_fields, to_json


def open_trace(trace: str) -> tuple[Content, str]:
    """The bytes that the argument names, and the name to show for them."""
    if trace == "-":
        return Content.from_stream(sys.stdin.buffer), "<stdin>"
    return Content.open(Path(trace)), trace


def print_result(
    result: Result, about: Mapping[str, object], output: Format, footer: str | None = None
) -> None:
    """`about` holds the JSON fields that are not the judge's, among them `source`."""
    if output is Format.JSON:
        print(to_json({**about, **result_fields(result)}))
    else:
        from hanoi_judge.reports.terminal import print_report

        print_report(result, str(about["source"]), footer)


def exit_by_verdict(result: Result) -> NoReturn:
    raise typer.Exit({Verdict.OPTIMAL: 0, Verdict.UNREADABLE: 2}.get(result.verdict, 1))
