"""What a text says, in its own words: the result of every format's reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from hanoi_judge.reading.text.pieces import Pieces, Place
from hanoi_judge.reading.text.tokens import Span

MOVE = b"m"


class Statement(NamedTuple):
    """A move as the trace words it."""

    disk: str | None
    source: str | None
    target: str  # a peg, or a direction
    spans: tuple[Span | None, Span | None, Span | None] = (None, None, None)
    wording: int = 0
    step: str | None = None  # its number, where the trace counts its moves
    prompted: bool = False  # other text runs into it
    fault: int | None = None  # see `puzzle.moves`: the step cannot be put as a move
    disks_shown: int | None = None  # where it comes from a picture of the whole position


class Aside(Enum):
    """What a piece is, if not a move."""

    BLANK = b" "
    TEXT = b"t"  # a banner, prompt, total or drawing
    STRAY = b"s"  # harmless around a run, but among its moves it may be a broken one
    BROKEN = b"b"  # looks like a move, and cannot be read
    CROWDED = b"c"  # looks like several moves
    GAP = b"g"  # stands for moves that were left out


Meaning = Statement | Aside


@dataclass
class Script:
    pieces: Pieces
    meanings: Sequence[Meaning]  # of each character of the tape
    templates: list[str]
    tape: str
    # The piece that each entry of the tape came from, if the tape is not the pieces' own.
    anchors: Sequence[int] | None = None
    fit: float = 1.0  # the share of moves that go between two of the usual pegs
    is_learned: bool = False  # and not declared by a header, a plan or the user
    linked: bool = True  # words or arrows say which way the moves go
    knows_sizes: bool = False  # its disks are sizes, and not labels that may run another way
    has_unknown_link: bool = False  # words that we do not know might say so
    rival: "Script | None" = None  # another reading that the text allows

    @classmethod
    def of_steps(
        cls, pieces: Pieces, steps: Sequence[tuple[int, Meaning]], layout: str, knows_sizes: bool
    ) -> "Script":
        """A script whose moves are worked out in sequence, each anchored to a piece."""
        symbols: dict[Meaning, str] = {}
        tape = "".join([symbols.setdefault(meaning, chr(len(symbols))) for _, meaning in steps])
        return cls(
            pieces,
            list(symbols),
            [layout],
            tape,
            [index for index, _ in steps],
            knows_sizes=knows_sizes,
        )

    @cached_property
    def kinds(self) -> bytes:
        """A byte for each entry of the tape: `MOVE`, or the value of its `Aside`."""
        table = [(m.value if isinstance(m, Aside) else MOVE)[0] for m in self.meanings]
        return self.tape.translate(table).encode("latin-1")

    @cached_property
    def set_aside(self) -> int:
        return self.count(Aside.TEXT, Aside.STRAY, Aside.BROKEN, Aside.CROWDED, Aside.GAP)

    @property
    def names_sources(self) -> bool:
        return any(said.source for _, said in self.statements())

    def count(self, *asides: Aside) -> int:
        return sum(self.kinds.count(aside.value) for aside in asides if aside.value in self.kinds)

    def moves_in(self, entries: range | None = None) -> int:
        entries = range(len(self.tape)) if entries is None else entries
        is_all_moves = not (self.set_aside or Aside.BLANK.value in self.kinds)
        return len(entries) if is_all_moves else self.kinds.count(MOVE, entries.start, entries.stop)

    def find(self, entries: range, *asides: Aside) -> int | None:
        """The first of these entries that is one of these asides."""
        found = (self.kinds.find(aside.value, entries.start, entries.stop) for aside in asides)
        return min((entry for entry in found if entry >= 0), default=None)

    def entry_of(self, move: int, start: int = 0) -> int:
        """Where on the tape a move stands, counting from 0 at entry `start`."""
        stop, missing = start, move + 1
        while missing:
            stop, missing = stop + missing, missing - self.kinds.count(MOVE, stop, stop + missing)
        return stop - 1

    def statements(self) -> Iterator[tuple[int, Statement]]:
        """The tape characters that are moves, as numbers, with what they say."""
        return ((s, m) for s, m in enumerate(self.meanings) if isinstance(m, Statement))

    def meaning(self, entry: int) -> Meaning:
        return self.meanings[ord(self.tape[entry])]

    def statement(self, entry: int) -> Statement:
        statement = self.meaning(entry)
        assert isinstance(statement, Statement)
        return statement

    def piece_index(self, entry: int) -> int:
        return entry if self.anchors is None else self.anchors[entry]

    def text(self, entry: int) -> str:
        return self.pieces.distinct[ord(self.pieces.tape[self.piece_index(entry)])]

    def places(self, entries: Sequence[int]) -> list[Place]:
        return list(self.pieces.places([self.piece_index(entry) for entry in entries]))
