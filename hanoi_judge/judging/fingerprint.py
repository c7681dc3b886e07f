"""Find the variation of the recursive program that prints a trace."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from hanoi_judge.judging.hints import hint_for
from hanoi_judge.judging.programs import Program, code, renaming, variations
from hanoi_judge.judging.result import Diagnosis
from hanoi_judge.puzzle.model import third_peg
from hanoi_judge.puzzle.moves import NO_SUCH_PEG, UNNAMED_DISK, Moves

OPENING = 7  # moves by which the programs are looked up
MIN_EXPLAINED = 15  # moves that a program must reproduce, if it does not reproduce them all


def find_program(
    moves: Moves, disks: int, ends: list[tuple[int, int]], wrong: int
) -> Diagnosis | None:
    """A program with `wrong` slots wrong, whose first call had one of these (source, target)."""
    strays = (peg in column for column in moves.columns[1:] for peg in range(3, NO_SUCH_PEG + 1))
    if disks < 3 or len(moves) < 3 or any(strays):
        return None
    opening = _codes(moves.part(0, OPENING))
    for source, target in ends:
        pegs = (source, target, third_peg(source, target))
        to_roles = renaming(tuple(map(pegs.index, range(3))))
        for program in _by_opening(disks, wrong).get(opening.translate(to_roles), []):
            if (caveat := _caveat(program, disks, moves, to_roles)) is not None:
                codes, hints = zip(
                    *(hint_for(program, s) for s in program.wrong_slots), strict=True
                )
                return Diagnosis(codes[0], "; and ".join(hints) + caveat)
    return None


@lru_cache(maxsize=32)
def _by_opening(disks: int, wrong: int) -> dict[bytes, list[Program]]:
    programs = defaultdict(list)
    for program in variations(wrong):
        programs[program.output(disks, OPENING)[1]].append(program)
    return programs


def _codes(moves: Moves) -> bytes:
    # No byte carries into the next, so one big sum computes every move's code.
    packed = code(int.from_bytes(moves.sources), int.from_bytes(moves.targets))
    return packed.to_bytes(len(moves))


def _caveat(program: Program, disks: int, moves: Moves, to_roles: bytes) -> str | None:
    """None if the program does not print these moves; else what to add about how far it does."""
    for limit in _growing(len(moves)):  # most programs fail early, and cheaply
        part = moves.part(0, limit)
        sizes, printed = program.output(disks, limit + 1)
        if not printed.startswith(_codes(part).translate(to_roles)):
            return None
        # A base case at 0 prints a disk 0, which shifts or spoils the numbering.
        is_named = part.disks.count(UNNAMED_DISK) < len(part) and program.base_size
        if is_named and not sizes.startswith(part.disks):
            return None
    if len(printed) == len(moves):
        return ""
    if len(moves) >= MIN_EXPLAINED:
        return f" (this explains all {len(moves):,} moves, but such a program would print more)"
    return None


def _growing(count: int) -> Iterator[int]:
    yield from (limit for limit in (64, 4096) if limit < count)
    yield count
