"""What a text says, in its own words: the result of every format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import NamedTuple, Protocol

from hanoi_judge.reading.evidence import Question
from hanoi_judge.reading.text.pieces import Cutter, Pieces, Place, may_be_blurred
from hanoi_judge.reading.text.tokens import Span

MOVE, DOUBT = b"m", b"d"


class Statement(NamedTuple):
    """A move as the trace words it."""

    disk: str | None
    source: str | None
    target: str  # a peg, or a direction
    spans: tuple[Span | None, Span | None, Span | None] = (None, None, None)
    wording: int = 0
    step: str | None = None  # its number, where the trace counts its moves
    lead: str = ""  # a prompt or heading that runs into it
    fault: int | None = None  # see `puzzle.moves`: the step cannot be put as a move
    disks_shown: int | None = None  # where it comes from a picture of the whole position
    flaw: str = ""  # what is wrong with that picture; completes `move 3 ...`

    @property
    def has_larger_disk(self) -> bool:
        """Than the smallest, as far as its label shows."""
        return self.disk not in (None, "0", "1")


def step_of(move: Statement | None) -> int | None:
    return int(move.step) if move and move.step and not may_be_blurred(move.step) else None


class Doubt(NamedTuple):
    """A piece that may state moves, and cannot be read."""

    what: str  # completes `line 3 ...`
    is_about_all: bool = False  # the moves before it may be misread too


BROKEN = Doubt("looks like a move but cannot be read")
CROWDED = Doubt("looks like several moves but cannot be read")
WRAPPED = Doubt("seems to be a move that goes on in the next line")
SUMMARY = Doubt("may be a heading, a move or several moves")
REFUSED = Doubt("speaks of a move that may not have been made")


class Aside(Enum):
    """A piece that states no move."""

    BLANK = b" "
    TEXT = b"t"  # a banner, prompt, total or drawing
    GAP = b"g"  # stands for moves that were left out


Meaning = Statement | Doubt | Aside


class OpenLines(NamedTuple):
    """Alike pieces that may or may not be moves."""

    question: Question
    entry: int  # of the first
    otherwise: dict[int, Meaning]  # by symbol: what they mean if the evidence misleads


class Format(Protocol):
    """A way of reading. It is found on a sample, and can then read any text."""

    @property
    def cut(self) -> Cutter: ...

    def read(self, pieces: Pieces) -> "Script": ...


@dataclass
class Script:
    """An *entry* is a place on the tape, and a *symbol* the number of the character there."""

    format: Format
    pieces: Pieces
    meanings: Sequence[Meaning]  # of each symbol
    templates: list[str]
    tape: str
    # The piece that each entry came from, if the tape is not the pieces' own.
    anchors: Sequence[int] | None = None
    knows_sizes: bool = False  # its disks are sizes, and not labels that may run another way
    open_lines: list[OpenLines] = field(default_factory=list)

    @classmethod
    def of_steps(
        cls, format: Format, pieces: Pieces, steps: Sequence[tuple[int, Meaning]], layout: str
    ) -> "Script":
        """A script whose moves are worked out in sequence, each anchored to a piece."""
        symbols: dict[Meaning, str] = {}
        tape = "".join([symbols.setdefault(meaning, chr(len(symbols))) for _, meaning in steps])
        return cls(format, pieces, list(symbols), [layout], tape, [at for at, _ in steps])

    def meaning_otherwise(self, changes: dict[int, Meaning]) -> "Script":
        if not changes:
            return self
        meanings = [changes.get(symbol, meaning) for symbol, meaning in enumerate(self.meanings)]
        return replace(self, meanings=meanings)

    def with_doubts_only_amid_moves(self) -> "Script":
        """For formats with so few words that a heading or a total passes for a broken move."""
        moves = self.span_of_moves()
        broken = (symbol for symbol, meaning in enumerate(self.meanings) if meaning == BROKEN)
        outside = (s for s in broken if self.tape.find(chr(s), max(0, moves.start), moves.stop) < 0)
        return self.meaning_otherwise(dict.fromkeys(outside, Aside.TEXT))

    @cached_property
    def kinds(self) -> bytes:
        """A byte for each entry: `MOVE`, `DOUBT`, or the value of its `Aside`."""
        kinds = [MOVE if isinstance(said, Statement) else _kind(said) for said in self.meanings]
        return self.tape.translate(b"".join(kinds)).encode()

    @cached_property
    def set_aside(self) -> int:
        if self._is_all_moves:
            return 0
        kinds = DOUBT, Aside.TEXT.value, Aside.GAP.value
        return sum(self.kinds.count(kind) for kind in kinds if kind in self.kinds)

    @cached_property
    def _is_all_moves(self) -> bool:
        return all(isinstance(meaning, Statement) for meaning in self.meanings)

    def moves_in(self, entries: range | None = None) -> int:
        entries = range(len(self.tape)) if entries is None else entries
        if self._is_all_moves:
            return len(entries)
        return self.kinds.count(MOVE, entries.start, entries.stop)

    def records(self) -> int:
        """How many pieces the format itself takes for moves, whether it can read them or not."""
        odd = {symbol for line in self.open_lines for symbol in line.otherwise}
        own = self.meaning_otherwise(dict.fromkeys(odd, Aside.TEXT)) if odd else self
        return own.moves_in() + own.kinds.count(DOUBT)

    def span_of_moves(self, entries: range | None = None) -> range:
        """The entries from the first move among these to the last."""
        bounds = (0, len(self.tape)) if entries is None else (entries.start, entries.stop)
        return range(self.kinds.find(MOVE, *bounds), self.kinds.rfind(MOVE, *bounds) + 1)

    def other_words(self) -> list[str]:
        """Those of the distinct pieces that are no part of a move."""
        if self.anchors is None:
            said = zip(self.pieces.distinct, self.meanings, strict=True)
            texts = [m.lead if isinstance(m, Statement) else text for text, m in said]
        else:
            texts = list(set(map(self.text, self.entries_of(Aside.TEXT.value))))
        return re.split(r"[\s/]+", " ".join(texts).strip())

    def entry_of(self, move: int, start: int = 0) -> int:
        """Where on the tape a move stands, counting from 0 at entry `start`."""
        if self._is_all_moves:
            return start + move
        stop, missing = start, move + 1
        while missing:
            stop, missing = stop + missing, missing - self.moves_in(range(stop, stop + missing))
        return stop - 1

    def entries_of(self, kind: bytes, among: range | None = None) -> list[int]:
        bounds = (among.start, among.stop) if among is not None else ()
        return [found.start() for found in re.compile(kind).finditer(self.kinds, *bounds)]

    def statements(self) -> Iterator[tuple[int, Statement]]:
        """The symbols that are moves, with what they say."""
        return ((s, m) for s, m in enumerate(self.meanings) if isinstance(m, Statement))

    def pegs_named(self) -> set[str]:
        return {name for _, move in self.statements() for name in move[1:3] if name}

    def opening(self, count: int, start: int = 0) -> list[Statement]:
        """Up to `count` moves from entry `start` on."""
        moves: list[Statement] = []
        while len(moves) < count and (start := self.kinds.find(MOVE, start) + 1):
            moves.append(self.statement(start - 1))
        return moves

    def meaning(self, entry: int) -> Meaning:
        return self.meanings[ord(self.tape[entry])]

    def statement(self, entry: int) -> Statement:
        statement = self.meaning(entry)
        assert isinstance(statement, Statement)
        return statement

    def piece_index(self, entry: int) -> int:
        return entry if self.anchors is None else self.anchors[entry]

    def text(self, entry: int) -> str:
        return self.pieces.text(self.piece_index(entry))

    def places(self, entries: Sequence[int]) -> list[Place]:
        return list(self.pieces.places([self.piece_index(entry) for entry in entries]))

    def line(self, entry: int) -> int:
        return self.pieces.line(self.piece_index(entry))


def _kind(meaning: Doubt | Aside) -> bytes:
    return DOUBT if isinstance(meaning, Doubt) else meaning.value
