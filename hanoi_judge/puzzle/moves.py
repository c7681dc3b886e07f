"""A sequence of moves, compact enough for tens of millions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import Self

from hanoi_judge.puzzle.model import Move

# What a trace can say that no puzzle has. All fit a column's byte.
UNNAMED_DISK = 0
NO_SUCH_DISK = 99
NO_SUCH_PEG = 15
# Sources that stand for a step which could not be put as a move at all.
NOT_ONE_MOVE = 14
WRONG_SUPPORT = 13

COMPARED_MOVES = 1 << 16  # at a time
_ALL_BITS_IF_NAMED = bytes(0 if disk == UNNAMED_DISK else 255 for disk in range(256))


@dataclass(unsafe_hash=True)  # never changed, but made too often to be frozen
class Moves:
    """Three columns with a byte per move, so that comparing and searching run at C speed."""

    disks: bytes = b""
    sources: bytes = b""
    targets: bytes = b""

    @classmethod
    def of(cls, moves: Iterable[Move]) -> Self:
        return cls(*map(bytes, zip(*moves, strict=True)))

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        parts = list(parts)
        if len(parts) == 1:
            return parts[0]
        return cls(*map(b"".join, zip(*(part.columns for part in parts), strict=True)))

    @property
    def columns(self) -> tuple[bytes, bytes, bytes]:
        return self.disks, self.sources, self.targets

    def __len__(self) -> int:
        return len(self.disks)

    def __iter__(self) -> Iterator[Move]:
        return map(Move, *self.columns)

    def __getitem__(self, index: int) -> Move:
        return Move(self.disks[index], self.sources[index], self.targets[index])

    def part(self, start: int, stop: int | None = None) -> "Moves":
        return Moves(self.disks[start:stop], self.sources[start:stop], self.targets[start:stop])

    def picked(self, indexes: Sequence[int]) -> "Moves":
        return Moves(*(bytes(map(column.__getitem__, indexes)) for column in self.columns))

    def without_disks(self) -> "Moves":
        return Moves(bytes(len(self)), self.sources, self.targets)

    def with_pegs(self, pegs: Sequence[int]) -> "Moves":
        """With the first of these in place of peg 0, the second in place of peg 1, and so on."""
        table = bytes.maketrans(bytes(range(len(pegs))), bytes(pegs))
        return Moves(self.disks, self.sources.translate(table), self.targets.translate(table))

    @cached_property
    def largest_disk(self) -> int:
        """The largest disk named, or 0."""
        rare = self.disks.translate(None, bytes([*range(8), NO_SUCH_DISK]))  # quick to look through
        return max(rare, default=0) or next((d for d in range(7, 0, -1) if d in self.disks), 0)

    def has_pegs_of(self, other: "Moves") -> bool:
        return self.sources == other.sources and self.targets == other.targets

    def agrees_with(self, other: "Moves") -> bool:
        """Whether these are the other's moves, given that a move need not name its disk."""
        return self.has_pegs_of(other) and (
            self.disks == other.disks
            or self.disks.count(UNNAMED_DISK) == len(self)
            or self.first_difference(other) is None
        )

    def first_difference(self, other: "Moves") -> int | None:
        """The index of the first move that does not agree, as far as both go."""
        length = min(len(self.disks), len(other.disks))
        for start in range(0, length, COMPARED_MOVES):
            stop = min(start + COMPARED_MOVES, length)
            disks = self.disks[start:stop]
            differing = _differing_bits(disks, other.disks[start:stop])
            if differing and UNNAMED_DISK in disks:
                differing &= int.from_bytes(disks.translate(_ALL_BITS_IF_NAMED))
            differing |= _differing_bits(self.sources[start:stop], other.sources[start:stop])
            differing |= _differing_bits(self.targets[start:stop], other.targets[start:stop])
            if differing:
                return stop - 1 - (differing.bit_length() - 1) // 8
        return None


def _differing_bits(one: bytes, other: bytes) -> int:
    """A column as one long number has its first move in the highest byte."""
    return 0 if one == other else int.from_bytes(one) ^ int.from_bytes(other)


def wrong_numbers(disks: bytes, right: bytes) -> int:
    """How many moves name another disk than the right one. To name none is no fault."""
    return sum(disk not in (UNNAMED_DISK, own) for disk, own in zip(disks, right, strict=True))


def disks_by_length(count: int) -> int:
    """The number of disks whose classic solution has about `count` moves."""
    return round(log2(count + 1))


def is_solution_length(count: int) -> bool:
    """Whether `count` is 2ⁿ−1, the length of some classic solution."""
    return count > 0 and count & (count + 1) == 0
