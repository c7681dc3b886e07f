"""Find every recursive program that prints a trace.

The trace's length and disk numbers give the shape. The shape says which line printed each move,
and under which calls, so each move settles a few terms or rules some out.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_judge.judging.recursion.shapes import (
    FIXED,
    LIKE_ANOTHER_COUNT,
    PARAMETERS,
    RIGHT,
    SHAPES,
    STRAY,
    Shape,
    Slot,
    Spot,
    Terms,
    code,
    renaming,
)
from hanoi_judge.puzzle.moves import NO_SUCH_DISK, NO_SUCH_PEG, UNNAMED_DISK, Moves, wrong_numbers

MIN_EXPLAINED = 15  # moves that a program must print, if it would print more
MANY_FITS = 100
OPENING_MOVES = 64  # that show how the disks are numbered
GLANCE = 16  # moves, which rule out most shapes before all are compared

_AS_TERMS = bytes(min(FIXED + peg, STRAY) for peg in range(256))
_THE_PEGS = tuple(FIXED + peg for peg in PARAMETERS)
_OTHER_NAMES = (STRAY,) * 3  # as where `main` passes 's', 'h', 'd' and the calls 'a', 'b', 'c'


class _Sized(NamedTuple):
    """A shape that has the trace's length and disk numbers, if it is run for so many disks."""

    shape: Shape
    disks: int
    is_misnumbered: bool  # the trace's disk numbers mean nothing


class Fit(NamedTuple):
    shape: Shape
    disks: int
    terms: Terms
    outermost: tuple[int, ...]  # the arguments of that call
    is_misnumbered: bool

    def prints(self, moves: Moves) -> bool:
        printed = self.shape.output(self.terms, self.disks, len(moves))
        return printed.translate(renaming(self.outermost)) == _codes(moves)


def fits(moves: Moves, disks: int, known: Terms) -> Iterator[Fit]:
    """The programs with the `known` terms that print a sample of the moves.

    Only `Fit.prints` tries all the moves.
    """
    for sized in _shapes_of(moves, disks):
        yield from _fits(moves, sized, known)


def is_printed_by(moves: Moves, shape: Shape, disks: int) -> bool:
    """Whether it prints all the moves, with some pegs that are not odd."""
    found = _fits(moves, _Sized(shape, disks, is_misnumbered=False), {}, is_plain=True)
    return any(fit.prints(moves) for fit in found)


def _fits(moves: Moves, sized: _Sized, known: Terms, is_plain: bool = False) -> Iterator[Fit]:
    shape, disks, is_misnumbered = sized
    outermost_calls: list[tuple[int, ...]] = [_THE_PEGS]
    if NO_SUCH_PEG in moves.sources:
        outermost_calls.append(_OTHER_NAMES)
    for outermost in outermost_calls:
        found = [known]
        for spot in shape.spots(disks):
            if found and spot.move < len(moves):
                found = _printing(found, moves, spot, outermost)
                found = _with_odd_slots(found, 0) if is_plain else _thinned(found, shape)
        for terms in found:
            yield Fit(shape, disks, terms, outermost, is_misnumbered)


def count_odd_slots(terms: Terms) -> int:
    """How many slots name a peg twice, or mix parameters and fixed pegs."""
    by_slot: dict[Slot, list[int]] = {}
    for (slot, _), term in terms.items():
        by_slot.setdefault(slot, []).append(term)
    return sum(map(_is_odd, by_slot.values()))


def _is_odd(terms: list[int]) -> bool:
    names_a_peg_twice = len(set(terms)) < len(terms)
    return names_a_peg_twice or (min(terms) < FIXED and max(terms) >= FIXED)


def _printing(
    found: list[Terms], moves: Moves, spot: Spot, outermost: tuple[int, ...]
) -> list[Terms]:
    """Every way to extend the terms found so far so that they print the move at this spot."""
    for place, column in enumerate((moves.sources, moves.targets)):
        way = _Way(spot.callers, outermost, _AS_TERMS[column[spot.move]])
        found = [more for terms in found for more in way.follow(terms, (spot.slot, place))]
    return found


def _thinned(found: list[Terms], shape: Shape) -> list[Terms]:
    """Drop the oddest of too many. Countless programs print `A to C` again and again."""
    limits = (2, 1) if shape == RIGHT else (0,)
    for most in limits:
        if len(found) > MANY_FITS:
            found = _with_odd_slots(found, most)
    return found


def _with_odd_slots(found: list[Terms], most: int) -> list[Terms]:
    return [terms for terms in found if count_odd_slots(terms) <= most]


class _Way(NamedTuple):
    """How a printed peg came down through the calls."""

    callers: tuple[Slot, ...]
    outermost: tuple[int, ...]
    peg: int

    def follow(self, terms: Terms, key: tuple[Slot, int], depth: int = 0) -> list[Terms]:
        """The ways to extend `terms` so that the one at `key` holds the peg."""
        while (term := terms.get(key)) is not None:
            if term >= FIXED:
                return [terms] if term == self.peg else []
            if depth == len(self.callers):
                return [terms] if self.outermost[term] == self.peg else []
            key, depth = (self.callers[depth], term), depth + 1
        may_be_fixed = self.peg != STRAY or self.outermost == _THE_PEGS
        choices = [*PARAMETERS, self.peg] if may_be_fixed else PARAMETERS
        return [more for term in choices for more in self.follow({**terms, key: term}, key, depth)]


def _shapes_of(moves: Moves, disks: int) -> Iterator[_Sized]:
    opening = moves.disks[:OPENING_MOVES]
    is_numbered = opening.count(UNNAMED_DISK) < len(opening)
    counts_the_moves = opening == bytes(range(1, len(opening) + 1))
    for shape in SHAPES:
        for count in _counts_for(shape, disks, len(moves)):
            if is_numbered and has_sizes(moves, shape, count):
                yield _Sized(shape, count, is_misnumbered=False)
                continue
            is_told = shape == RIGHT or _is_told_by_length(shape, disks, len(moves))
            if is_told and (counts_the_moves or has_a_number_for_each_size(opening, shape, count)):
                is_misnumbered = wrong_numbers(opening, shape.sizes(count, len(opening))) > 0
                yield _Sized(shape, count, is_misnumbered)


def has_a_number_for_each_size(numbers: bytes, shape: Shape, disks: int) -> bool:
    """As where it prints `n - 1`, or always 1, or no number at all."""
    sizes = shape.sizes(disks, len(numbers))
    return len(set(zip(sizes, numbers, strict=True))) == len(set(sizes))


def _counts_for(shape: Shape, disks: int, moves: int) -> Iterator[int]:
    """The count for which it prints just so many moves, and the puzzle's if they may be cut off."""
    if exact := shape.disks_for(moves):
        yield exact
    if MIN_EXPLAINED <= moves < shape.length(disks):
        yield disks


def _is_told_by_length(shape: Shape, disks: int, moves: int) -> bool:
    """Without disk numbers, an unusual shape needs its full length for the right count."""
    return shape not in LIKE_ANOTHER_COUNT and shape.length(disks) == moves


def has_sizes(moves: Moves, shape: Shape, disks: int) -> bool:
    numbers = moves.disks
    if shape.base and not shape.base_size:  # its base case may call its disk 0
        numbers = numbers.replace(bytes([NO_SUCH_DISK]), bytes([1]))
    return all(numbers.startswith(shape.sizes(disks, limit)) for limit in (GLANCE, len(moves)))


def _codes(moves: Moves) -> bytes:
    # No byte carries into the next, so one big sum computes every move's code.
    sources, targets = (int.from_bytes(pegs.translate(_AS_TERMS)) for pegs in moves.columns[1:])
    return code(sources, targets).to_bytes(len(moves))
