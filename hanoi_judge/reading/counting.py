"""Where a trace numbers its moves, the numbers show what is missing from it."""

import re
from collections.abc import Iterator
from itertools import islice

from hanoi_judge.errors import UnreadableError
from hanoi_judge.reading.script import Aside, Script
from hanoi_judge.reading.text.tokens import words_of
from hanoi_judge.reading.text.vocabulary import DISK_WORDS, VERBS

MAX_ASIDES = 50
MAX_STEP = 999  # on the tape a longer number may be blurred


def move_before_missing_steps(script: Script, run: range) -> int | None:
    """The entry after which some text stands in for numbered moves.

    Raises `UnreadableError` if a numbered line is not read as a move, or a number comes again.
    """
    if script.statement(run.start).step is None or script.anchors is not None:
        return None
    for entry in islice(_asides_around(script, run), MAX_ASIDES):
        before, after = (
            script.kinds.rfind(b"m", run.start, entry),
            script.kinds.find(b"m", entry, run.stop),
        )
        earlier, later = (_step(script, move) for move in (before, after))
        row = words_of(script.text(entry))
        numbers = [int(word) for word in row[:2] if word.isdecimal()][:1]
        lowest = earlier + 1 if earlier is not None else (later or 0) - 1
        is_numbered_here = numbers == [lowest] != [0] and lowest != later
        is_within = earlier is not None and later is not None
        if is_numbered_here and (is_within or not (VERBS | DISK_WORDS).isdisjoint(row[2:])):
            raise _doubt(script, entry, f"is step {lowest}, but cannot be read as a move")
        if earlier is not None and later is not None and later not in (0, 1, earlier + 1):
            if later > earlier:
                return before
            raise _doubt(script, after, f"goes back to step {later}; give the moves as one list")
    return None


def _asides_around(script: Script, run: range) -> Iterator[int]:
    """Unless they are as common as the moves, and so a part of how the program prints."""
    start, stop = max(0, run.start - 1), run.stop + 1
    within = len(run) - script.moves_in(run)
    if within <= 1 or script.set_aside < script.moves_in(run) / 2:
        asides = re.compile(b"[%s]" % (Aside.TEXT.value + Aside.STRAY.value))
        spans = [(start, stop)] if within else [(start, run.start), (run.stop, stop)]
        yield from (
            found.start() for span in spans for found in asides.finditer(script.kinds, *span)
        )


def _step(script: Script, entry: int) -> int | None:
    step = script.statement(entry).step if entry >= 0 else None
    return int(step) if step and step.isdecimal() and int(step) < MAX_STEP else None


def _doubt(script: Script, entry: int, what: str) -> UnreadableError:
    return UnreadableError(f"line {script.places([entry])[0].line} {what}")
