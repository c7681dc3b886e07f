"""Exact distances on four pegs or more, by breadth-first search over every position."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hanoi_judge.puzzle.model import Position, Rule, allowed_steps

UNSEEN = np.iinfo(np.uint16).max
BATCH = 1 << 15


def searched_distance(position: Position, goal: Position, pegs: int, rule: Rule) -> int:
    if rule is Rule.CLASSIC:
        # All pegs are alike, so goals that differ only in their pegs' names share a table.
        order = list(dict.fromkeys([*goal, *range(pegs)]))
        position, goal = tuple(map(order.index, position)), tuple(map(order.index, goal))
    return int(_distances_to(goal, pegs, rule)[_index(position, pegs)])


def _index(position: Position, pegs: int) -> int:
    """A position read as a number in base `pegs`, the smallest disk its lowest digit."""
    return sum(peg * pegs**digit for digit, peg in enumerate(position))


@lru_cache(maxsize=16)
def _distances_to(goal: Position, pegs: int, rule: Rule) -> NDArray[np.uint16]:
    size, half = pegs ** len(goal), len(goal) // 2
    small_tops = _tops(range(half), pegs, empty=size)
    large_tops = _tops(range(half, len(goal)), pegs, empty=size)
    allowed = allowed_steps(rule, pegs)

    def neighbours_of(positions: NDArray[np.int32]) -> Iterator[NDArray[np.int32]]:
        large, small = np.divmod(positions, pegs**half)
        tops = np.minimum(small_tops.take(small, axis=1), large_tops.take(large, axis=1))
        for one, other in combinations(range(pegs), 2):
            # Between two pegs only the smaller top can move. The search runs from the goal
            # backwards, so a disk may go from one to the other if the rule allows the reverse.
            forth = tops[one] * ((tops[one] < tops[other]) & ((other, one) in allowed))
            back = tops[other] * ((tops[other] < tops[one]) & ((one, other) in allowed))
            yield positions + (other - one) * (forth - back)

    distances = np.full(size, UNSEEN, np.uint16)
    frontier = np.array([_index(goal, pegs)], np.int32)
    distances[frontier] = distance = 0
    while frontier.size:
        distance += 1
        found = []
        for at in range(0, frontier.size, BATCH):
            for neighbours in neighbours_of(frontier[at : at + BATCH]):
                fresh = neighbours[distances.take(neighbours) == UNSEEN]
                distances[fresh] = distance
                found.append(fresh)
        frontier = np.sort(np.concatenate(found))  # in order, the next lookups stay in cache
    return distances


def _tops(digits: range, pegs: int, empty: int) -> NDArray[np.int32]:
    """For each peg and each placing of some disks, the place value of its top disk."""
    placings = np.arange(pegs ** len(digits))
    tops = np.full((pegs, placings.size), empty, np.int32)
    for digit in reversed(digits):
        tops[placings // pegs ** (digit - digits.start) % pegs, placings] = pegs**digit
    return tops
