"""The recursive program as a few slots, and what it prints when some of them are wrong.

    def hanoi(n, source, target, spare):
        if n == base_size: print(base_move); return
        hanoi(n - 1, *first_call); print(middle_move); hanoi(n - 1, *second_call)    # in `order`

A move is one byte here, so a call's output follows from its callee's by `bytes.translate`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import combinations, permutations, product

SOURCE, TARGET, SPARE = range(3)
FIXED = 16  # added to a move that is printed as it stands, whatever the arguments

Roles = tuple[int, ...]


def code(source: int, target: int) -> int:
    return 4 * source + target


@dataclass(frozen=True)
class Program:
    first_call: Roles = (SOURCE, SPARE, TARGET)
    second_call: Roles = (SPARE, TARGET, SOURCE)
    middle_move: int = code(SOURCE, TARGET)
    base_move: int | None = code(SOURCE, TARGET)
    base_size: int = 1
    order: str = "1m2"

    def output(self, disks: int, limit: int) -> tuple[bytes, bytes]:
        """The first `limit` disks and moves that it prints, with the pegs as roles."""
        moves = b"" if self.base_move is None else bytes([self.base_move])
        sizes = bytes([self.base_size]) * len(moves)
        first, second = renaming(self.first_call), renaming(self.second_call)
        for disk in range(self.base_size + 1, disks + 1):
            steps = {
                "1": (sizes, moves.translate(first)),
                "m": (bytes([disk]), bytes([self.middle_move])),
                "2": (sizes, moves.translate(second)),
            }
            sizes, moves = (
                b"".join(part)[:limit]
                for part in zip(*map(steps.__getitem__, self.order), strict=True)
            )
        return sizes, moves.translate(_UNFIX)

    @property
    def wrong_slots(self) -> list[str]:
        wrong = [slot.name for slot in fields(self) if getattr(self, slot.name) != slot.default]
        # With its base case at 0, a program has one line that prints every move.
        is_one_line = wrong == ["middle_move", "base_move"] and self.middle_move == self.base_move
        return ["every_move"] if is_one_line else wrong


_UNFIX = bytes(byte % FIXED for byte in range(256))
_MOVES = [code(source, target) for source, target in permutations(range(3), 2)]
_FIXED_MOVES = [FIXED + move for move in _MOVES]
_CALLS = list(product(range(3), repeat=3))  # a peg may be passed twice
_CHOICES: dict[str, list[object]] = {
    "first_call": [*_CALLS],
    "second_call": [*_CALLS],
    "middle_move": [*_MOVES],
    "base_move": [*_MOVES, None],
    "base_size": [0, 2],
    "order": ["".join(steps) for steps in permutations("1m2")],
}
# Slips that are looked for only on their own: a fixed text, a step left out or repeated.
_SINGLE_CHOICES: dict[str, list[object]] = {
    "middle_move": [*_FIXED_MOVES, *(code(peg, peg) for peg in range(3))],
    "base_move": [*_FIXED_MOVES],
    "order": ["1m", "m2", "12", "1mm2", "1m2m"],
}


@cache
def renaming(roles: Roles) -> bytes:
    """The table that puts a callee's moves in its caller's terms."""
    table = bytearray(range(256))
    for source, target in product(range(3), repeat=2):
        table[code(source, target)] = code(roles[source], roles[target])
    return bytes(table)


def variations(wrong: int) -> Iterator[Program]:
    """Every program with this many slots wrong."""
    for slots in combinations(_CHOICES, wrong):
        choices = [_CHOICES[slot] + _SINGLE_CHOICES.get(slot, []) * (wrong == 1) for slot in slots]
        for values in dict.fromkeys(product(*choices)):
            program = replace(Program(), **dict(zip(slots, values, strict=True)))  # type: ignore[arg-type]
            if len(program.wrong_slots) == wrong:
                yield program
    if wrong == 1:
        misprints = (m for m in _MOVES + _FIXED_MOVES if m != Program.middle_move)
        yield from (Program(middle_move=move, base_move=move) for move in misprints)
