"""Step counters and printed totals, which show whether all the moves were found."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from hanoi_judge.reading.openings import BEYOND_CHANCE
from hanoi_judge.reading.script import MOVE, Aside, Script, step_of
from hanoi_judge.reading.text.pieces import by_lines
from hanoi_judge.reading.text.tokens import first_words, is_number, words_of
from hanoi_judge.reading.text.vocabulary import MOVES_WORDS, STEP_WORDS

MAX_ASIDES = 50
MAX_COLUMNS = 8
MAX_HEADED_ENTRIES = 1000
NEARBY_ENTRIES = 6
COUNTER_REACH = 40  # characters, within which a step bears its number

_RANGES_ABREAST = re.compile(r"\b1[-–]\d+[ *]*\|[^|\d\n]*\d+[-–]\d")
_TEXT_AFTER_MOVE = re.compile(rb"(?<=m) *+t[t ]*+")


class CounterJump(NamedTuple):
    """Text stands between two moves that are not counted in turn."""

    before: int
    after: int
    stride: int


def counter_jumps(script: Script, run: range) -> Iterator[CounterJump]:
    if script.statement(run.start).step is None or script.anchors is not None:
        return
    gaps = list(islice(_TEXT_AFTER_MOVE.finditer(script.kinds, run.start, run.stop), MAX_ASIDES))
    if 2 * len(gaps) > script.moves_in(run):
        return  # the text comes with every move, and may be counted too
    for before, after in ((gap.start() - 1, gap.end()) for gap in gaps):
        if script.kinds[after] == MOVE[0]:
            earlier, later = step_of(script.statement(before)), step_of(script.statement(after))
            if earlier is not None and later is not None and later not in (0, 1, earlier + 1):
                yield CounterJump(before, after, later - earlier)


def is_counted_in_columns(script: Script, run: range) -> bool:
    """Whether the steps run as 1, 9, 2, 10 do, or have no numbers under `| 1-8 | 9-15 |`."""
    if script.statement(run.start).step is None and script.format.cut is not by_lines:
        above = map(script.text, range(run.start)[-2 * MAX_COLUMNS - 2 :])
        return _RANGES_ABREAST.search("".join(above)) is not None
    opening = script.opening(min(MAX_COLUMNS + 2, script.moves_in(run)), run.start)
    left, *rest = (step_of(move) or 0 for move in opening)
    return bool(rest) and rest[0] > left + 1 and (left + 1, rest[0] + 1) in pairwise(rest)


def step_without_move(script: Script, run: range) -> int | None:
    """Where headings such as `Step 3` number the moves, the entry of one that has none under it."""
    steps = {}
    for entry in script.entries_of(Aside.TEXT.value, run[:MAX_HEADED_ENTRIES]):
        words = words_of(script.text(entry)) if script.anchors is None else ()
        if len(words) == 2 and words[1].isdecimal() and words[0] in STEP_WORDS:
            steps[entry] = int(words[1])
    is_counter = len(steps) > 2 and all(b - a == 1 for a, b in pairwise(steps.values()))
    empty = (at for at, following in pairwise(steps) if not script.moves_in(range(at, following)))
    return next(empty, None) if is_counter else None


def longer_list(script: Script) -> int | None:
    """The first entry of a numbered list of steps that is set aside, and outnumbers the moves."""
    least = max(BEYOND_CHANCE, 2 * script.moves_in())
    if script.set_aside < least:
        return None
    if str(least) not in " ".join(text[:COUNTER_REACH] for text in script.pieces.distinct):
        return None  # no count gets so far, which spares splitting each line into words
    steps: list[int] = []
    for entry in script.entries_of(Aside.TEXT.value, range(MAX_HEADED_ENTRIES)):
        text, step = script.text(entry), str(len(steps) + 1)
        is_next = step in text[:COUNTER_REACH] and step in first_words(text, 2)
        if is_next and not {"to", "->"}.isdisjoint(words_of(text)):
            steps.append(entry)
    return steps[0] if len(steps) >= least else None


def printed_totals(script: Script, run: range) -> dict[int, int]:
    """By entry, the numbers of moves that the lines just after the run state."""
    totals = {}
    for entry in range(run.stop, len(script.tape))[:NEARBY_ENTRIES]:
        if script.kinds[entry] == MOVE[0]:
            break
        words = words_of(script.text(entry)) if script.meaning(entry) is Aside.TEXT else ()
        numbers = list(filter(is_number, words))
        if len(numbers) == 1 and not MOVES_WORDS.isdisjoint(words) and len(numbers[0]) < 4:
            totals[entry] = int(numbers[0])
    return totals


def total_notes(script: Script, run: range) -> list[str]:
    totals, count = printed_totals(script, run), script.moves_in(run)
    if not totals or count in totals.values():
        return []
    entry, total = next(iter(totals.items()))
    return [
        f"Line {script.line(entry)} gives a total of {total}, but the trace has {count:,} moves."
    ]
