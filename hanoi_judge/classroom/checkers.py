"""The strict check that contest judges expect: a shortest solution, and nothing else."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hanoi_judge.errors import UnreadableError, UsageError
from hanoi_judge.judging.examination import examine
from hanoi_judge.judging.result import Verdict
from hanoi_judge.puzzle.model import MAX_DISKS
from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.options import Options

MAX_LINE_BYTES = 200

# A learnt wording would take any words at all, so long as every line had them.
_MOVE = re.compile(
    r"""(?:move\ )? (?:(?:dis[ck]\ )? (?P<disk>\d{1,2})\ )?
    (?:from\ )? (?:(?:rod|peg|tower)\ )? (?P<from>\d{1,9}|[a-z])
    (?:\ to\ |\ ?->\ ?|\ ) (?:(?:rod|peg|tower)\ )? (?P<to>\d{1,9}|[a-z]) \.?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_COUNT = re.compile("[0-9]{1,30}")


class Outcome(Enum):
    ACCEPTED = auto()
    WRONG = auto()
    MALFORMED = auto()


class Ruling(NamedTuple):
    outcome: Outcome
    message: str


class _Listing(NamedTuple):
    stated: int | None
    moves: int
    template: str
    peg_names: tuple[str, ...]


def read_disks(jury_input: bytes) -> int:
    if not re.fullmatch(rb"\s*\d{1,2}\s*", jury_input) or not 1 <= int(jury_input) <= MAX_DISKS:
        raise UsageError(f"the input must hold only the disk count, from 1 to {MAX_DISKS}")
    return int(jury_input)


def check_strictly(content: Content, disks: int) -> Ruling:
    try:
        listing = _read_listing(content)
    except UnreadableError as error:
        return Ruling(Outcome.MALFORMED, str(error))
    options = Options(disks, 3, "A", "C", template=listing.template, peg_names=listing.peg_names)
    examination = examine(content, options.settled())
    result, setting = examination.result, examination.setting
    if result.verdict is not Verdict.OPTIMAL:
        return Ruling(Outcome.WRONG, f"{result.verdict}: {result.headline}")
    if result.moves != listing.moves:
        return Ruling(Outcome.WRONG, "there are more moves after the solution")
    if setting and setting.trace.assumptions:
        return Ruling(Outcome.WRONG, "the disks must be numbered from 1, the smallest")
    if listing.stated not in (None, result.moves):
        return Ruling(Outcome.WRONG, f"{listing.stated} moves are stated, and {result.moves} made")
    return Ruling(Outcome.ACCEPTED, result.headline)


def _read_listing(content: Content) -> _Listing:
    stated, template, moves = None, None, 0
    known: set[str] = set()
    pegs: set[str] = set()
    for number, line in _lines(content):
        if stated is None and not moves and _COUNT.fullmatch(line):
            stated = int(line)
            continue
        moves += 1
        if line in known:
            continue
        if not (move := _MOVE.fullmatch(line)):
            raise UnreadableError(f"line {number} is not a move: {line}")
        if (template := template or _wording(move)) != _wording(move):
            raise UnreadableError(f"line {number} is not worded `{template}`: {line}")
        if len(known) < 1000:  # a solution has fewer different lines
            known.add(line)
            pegs.update(move.group("from", "to"))
    if not template:
        raise UnreadableError("there are no moves")
    names = "012" if "0" in pegs else "123" if all(map(str.isdecimal, pegs)) else "ABC"
    return _Listing(stated, moves, template, tuple(names))


def _lines(content: Content) -> Iterator[tuple[int, str]]:
    """Those that are not blank, with single spaces."""
    stream = content.stream()
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES), b""), 1):
        if len(line) == MAX_LINE_BYTES:
            raise UnreadableError(f"line {number} is too long for a move")
        if words := line.split():
            yield number, from_utf8(b" ".join(words))


def _wording(move: re.Match[str]) -> str:
    text = move.string
    for role in filter(move.group, ("to", "from", "disk")):
        text = f"{text[: move.start(role)]}{{{role}}}{text[move.end(role) :]}"
    return text
