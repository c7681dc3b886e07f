"""What the lines above a run say about its number of disks."""

import re

from hanoi_judge.puzzle.model import MAX_DISKS
from hanoi_judge.reading.script import MOVE, Script
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import DISK_WORDS, DISKS_WORDS

HEADING_LINES = 40

_COUNT_WORDS = DISKS_WORDS | DISK_WORDS | {"n", "height"}
_LIMIT_WORDS = {"max", "maximum", "min", "minimum", "most", "least", "up", "than", "between"}
_LIMIT_WORDS |= {"default", "example", "g", "only", "time", "limit", "under", ">", "<", "<=", ">="}


def read_heading(script: Script, first_move: int) -> tuple[int | None, int | None]:
    """The disk count that the nearest heading states, and the number on a line of its own."""
    previous = script.kinds.rfind(MOVE, 0, first_move)
    above = reversed(range(previous + 1, first_move)[-HEADING_LINES:])
    texts = {at: text for at in above if len(text := script.text(at)) < MAX_PIECE_CHARS}
    counts = (count for count in map(_stated_disks, texts.values()) if count and count <= MAX_DISKS)
    numbers = [at for at, text in texts.items() if _lone_number(text) is not None]
    # Several lone numbers are a drawing or a menu, unless one is the total of the run before.
    if len(numbers) == 1 or (numbers and previous >= 0):
        (place,) = script.places(numbers[:1])  # on the tape a long number may be blurred
        return next(counts, None), _lone_number(place.piece)
    return next(counts, None), None


def _lone_number(line: str) -> int | None:
    row = tokenize(line).words
    return int(row[0]) if len(row) == 1 and is_number(row[0]) and row[0] in line else None


def _stated_disks(line: str) -> int | None:
    """The count in a heading such as `Hanoi with 4 disks`, `Number of disks: 4` or `n = 4`."""
    row, spans = tokenize(line)
    numbers = [at for at, word in enumerate(row) if is_number(word)]
    if not _LIMIT_WORDS.isdisjoint(row):
        return None
    for at in numbers:
        if not DISKS_WORDS.isdisjoint(row[at + 1 : at + 2]) and "moves" not in row[at - 1 : at]:
            return int(row[at])
    if numbers != [len(row) - 1] or len(row) < 2 or {"moves", "steps"} & set(row):
        return None
    is_answer = re.search(r"[:=?]", line[spans[-2][1] : spans[-1][0]]) or row[-2] == "="
    is_about_disks = not DISKS_WORDS.isdisjoint(row) or not _COUNT_WORDS.isdisjoint(row[-3:-1])
    return int(row[-1]) if is_answer and is_about_disks else None
