"""An independent solver and simulator, written plainly and sharing nothing with the product."""

import sys
from collections import deque
from functools import cache
from itertools import permutations

COMMAND = [sys.executable, "-m", "hanoi_judge"]  # for tests that need a real process
SENTENCE = "Move disk {disk} from rod {source} to rod {target}\n"


def solve(disks, source=0, target=2, spare=1):
    if disks == 0:
        return []
    before, after = solve(disks - 1, source, spare, target), solve(disks - 1, spare, target, source)
    return [*before, (disks, source, target), *after]


def write(moves, wording=SENTENCE, names="ABCDEFGHIJ"):
    return "".join(
        wording.format(disk=disk, source=names[source], target=names[target], step=step)
        for step, (disk, source, target) in enumerate(moves, 1)
    )


def legal_moves(position, pegs=3, rule="classic"):
    """Each legal move, with the position that it leads to."""
    for source, target in permutations(range(pegs), 2):
        allowed = {
            "classic": True,
            "adjacent": abs(source - target) == 1,
            "cyclic": target == (source + 1) % pegs,
        }[rule]
        if allowed and source in position:
            at = position.index(source)
            if target not in position[:at]:
                yield (at + 1, source, target), (*position[:at], target, *position[at + 1 :])


@cache
def distances_from(start, pegs=3, rule="classic"):
    found, queue = {start: 0}, deque([start])
    while queue:
        position = queue.popleft()
        for _, following in legal_moves(position, pegs, rule):
            if following not in found:
                found[following] = found[position] + 1
                queue.append(following)
    return found


def letters(position):
    return "".join("ABCDEFGHIJ"[peg] for peg in position)
