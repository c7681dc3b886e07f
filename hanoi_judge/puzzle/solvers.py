"""Four ways to find the one shortest solution of the classic puzzle.

`recursive` is `routes.Tower`, which also covers every other puzzle that `solve` takes. The
three here derive the same moves independently, in memory proportional to the disk count.
"""

from collections.abc import Iterator
from enum import StrEnum
from itertools import islice

from hanoi_judge.errors import UsageError
from hanoi_judge.puzzle.distance import shortest_route
from hanoi_judge.puzzle.model import Move, Puzzle, third_peg
from hanoi_judge.puzzle.moves import Moves
from hanoi_judge.puzzle.routes import BLOCK_MOVES, blocks


class Method(StrEnum):
    RECURSIVE = "recursive"
    STACK = "stack"
    BINARY = "binary"
    CLOCKWISE = "clockwise"


def solution(puzzle: Puzzle, method: Method = Method.RECURSIVE) -> Iterator[Moves]:
    """A shortest solution, a block of moves at a time."""
    if method is Method.RECURSIVE:
        return blocks(shortest_route(puzzle))
    if not puzzle.is_classic:
        raise UsageError(
            f"--method {method} solves only the classic puzzle: three pegs, tower to tower"
        )
    solver = {Method.STACK: stack, Method.BINARY: binary, Method.CLOCKWISE: clockwise}[method]
    moves = solver(puzzle.disks, puzzle.start[0], puzzle.goal[0])
    return iter(lambda: Moves.of(islice(moves, BLOCK_MOVES)), Moves())


def stack(disks: int, source: int, target: int) -> Iterator[Move]:
    """The recursion unrolled: each frame is a move that waits for the disks above it to leave."""
    frames: list[Move] = []
    while disks or frames:
        while disks:
            frames.append(Move(disks, source, target))
            disks, target = disks - 1, third_peg(source, target)
        move = frames.pop()
        yield move
        disks, source, target = move.disk - 1, third_peg(move.source, move.target), move.target


def binary(disks: int, source: int, target: int) -> Iterator[Move]:
    """Count to 2ⁿ−1: the highest bit that changes names the disk, the bits above it its peg."""
    for count in range(1, 2**disks):
        disk = (count ^ (count - 1)).bit_length()
        way = turn(disk, disks, source, target)
        peg = (source + way * (count >> disk)) % 3
        yield Move(disk, peg, (peg + way) % 3)


def clockwise(disks: int, source: int, target: int) -> Iterator[Move]:
    """Each disk goes one way round the triangle. Move the biggest that can go its way."""
    ways = {disk: turn(disk, disks, source, target) for disk in range(1, disks + 1)}
    piles: list[list[int]] = [[], [], []]
    piles[source] += range(disks, 0, -1)
    while len(piles[target]) < disks:
        tops = [(pile[-1], peg) for peg, pile in enumerate(piles) if pile]
        for disk, peg in sorted(tops, reverse=True):
            onto = (peg + ways[disk]) % 3
            if not piles[onto] or piles[onto][-1] > disk:
                piles[onto].append(piles[peg].pop())
                yield Move(disk, peg, onto)
                break


def turn(disk: int, disks: int, source: int, target: int) -> int:
    """How many pegs onward a disk always steps: as the largest does, or the opposite way."""
    return (source - target if (disks - disk) % 2 else target - source) % 3
