"""A NumPy shortcut past long stretches of legal three-peg moves. It never rules on an illegal one.

A legal move from a to b takes the smallest disk from p to (a + b − p) mod 3, whether or not it is
the disk that moves. So an alternating running sum gives its place before every move, and the
moves that are not its own pose the same problem for the next disk.
"""

import numpy as np

from hanoi_judge.puzzle.model import Position
from hanoi_judge.puzzle.moves import UNNAMED_DISK, Moves


def disks_if_legal(position: Position, moves: Moves, may_step: list[list[bool]]) -> bytes:
    """The disk that each move takes, or nothing unless all the moves are legal."""
    named, sources, targets = (np.frombuffer(column, np.int8) for column in moves.columns)
    if not np.ravel(may_step).take(sources.astype(np.int16) * len(may_step) + targets).all():
        return b""
    disks, pending = np.zeros(len(moves), np.int8), np.arange(len(moves))
    alternating = np.tile(np.array([-1, 1], np.int8), len(moves) // 2 + 1)
    for disk, peg in enumerate(position, 1):
        signs, sums = alternating[: pending.size], sources + targets
        places = sums - signs * (peg + np.cumsum(signs * sums, dtype=np.int32))
        places -= places // 3 * 3  # several times faster than %
        if (places == targets).any():
            return b""
        disks[pending] = disk
        others = np.flatnonzero(places != sources)
        pending, sources, targets = pending[others], sources[others], targets[others]
    is_as_named = ((named == disks) | (named == UNNAMED_DISK)).all()
    return disks.tobytes() if is_as_named and not pending.size else b""
