import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TextIO

import typer

from hanoi_judge.cli.options import DbOption, Format, FormatOption, with_trace_options
from hanoi_judge.cli.traces import open_trace
from hanoi_judge.errors import UnreadableError, UsageError
from hanoi_judge.judging.examination import Examination, examine
from hanoi_judge.reading.options import Options
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.files import write_file
from hanoi_judge.reports.frames import frame_fields, frame_text, written
from hanoi_judge.reports.keyboard import has_keyboard
from hanoi_judge.reports.playback import Heading, Playback, as_recorded
from hanoi_judge.reports.text import visible


@with_trace_options
def command(
    trace: Annotated[
        str,
        typer.Argument(
            metavar="ID-or-TRACE",
            help="A stored attempt's id, a file of moves, or - for standard input.",
        ),
    ],
    options: Options,
    at: Annotated[
        int | None, typer.Option(metavar="N", help="Only the position after move N.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the replay as one web page.")
    ] = None,
    output: FormatOption = Format.TEXT,
    db: DbOption = None,
) -> None:
    """Step through a trace, in the terminal or on a web page."""
    if trace.isdecimal() and not Path(trace).is_file():
        examination, heading = _stored(int(trace), options, db, html)
    else:
        content, source = open_trace(trace)
        _check_is_spared(html, sys.stdin if trace == "-" else trace)
        examination, heading = examine(content, options, source), Heading(source=source)
    if html:
        _write_page(html, examination, heading, at, output)
    elif examination.setting:
        _show(Playback(examination.result, examination.setting), heading, at, output)
    else:
        raise UnreadableError(f"there is nothing to replay: {examination.result.reason}")


def _stored(
    id: int, options: Options, db: str | None, html: Path | None
) -> tuple[Examination, Heading]:
    from hanoi_judge.store.contents import load_content
    from hanoi_judge.store.database import open_store
    from hanoi_judge.store.queries import get_attempt

    if options != Options():
        raise UsageError(
            "a stored attempt is replayed with the options that it was judged under; "
            f"to try others, pipe `show {id} --trace` into `replay -`"
        )
    with open_store(db) as store:
        _check_is_spared(html, store.name)
        attempt = get_attempt(store, id)
        content = load_content(store, attempt.digest) if attempt.digest else None
    heading = Heading(attempt.display_name or attempt.user, attempt.source, f"attempt {id}")
    if content is None:
        return Examination(attempt.result), heading
    return as_recorded(examine(content, attempt.options, attempt.source), attempt.result), heading


def _check_is_spared(page: Path | None, input: str | TextIO) -> None:
    with suppress(OSError):  # one of the two is no file
        status = os.stat(input if isinstance(input, str) else input.fileno())  # noqa: PTH116
        if page and os.path.samestat(page.stat(), status):
            raise UsageError(f"--html {page} would overwrite the input; name another file")


def _write_page(
    path: Path, examination: Examination, heading: Heading, at: int | None, output: Format
) -> None:
    from hanoi_judge.reports.replay_page import replay_page

    if path.exists() and not path.is_file():
        raise UsageError(f"--html needs the name of a file, which {path} is not")
    write_file(path.resolve(), replay_page(examination, heading, at))
    if output is Format.JSON:
        print(to_json({"html": str(path), "verdict": examination.result.verdict}))
    else:
        print(visible(f"wrote {path} ({examination.result.verdict})"), file=sys.stderr)


def _show(playback: Playback, heading: Heading, at: int | None, output: Format) -> None:
    from rich.console import Console

    console, as_json = Console(), output is Format.JSON
    if at is not None:
        frame = playback.frame(playback.checked(at))
        print(to_json(frame_fields(playback, frame)) if as_json else frame_text(playback, frame))
    elif as_json or not sys.stdout.isatty() or console.is_dumb_terminal or not has_keyboard():
        sys.stdout.writelines(written(playback, as_json))
    else:
        from hanoi_judge.reports.player import play

        play(playback, heading.source, console)
