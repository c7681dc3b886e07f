"""Find the variation of the recursive program that prints a trace, and say which slot is wrong."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from hanoi_judge.judging.programs import FIXED, Program, code, renaming, variations
from hanoi_judge.judging.result import Diagnosis
from hanoi_judge.puzzle.model import third_peg
from hanoi_judge.puzzle.moves import NO_SUCH_PEG, UNNAMED_DISK, Moves

OPENING = 7  # moves by which the programs are looked up
MIN_EXPLAINED = 15  # moves that a program must reproduce, if it does not reproduce them all

_ROLES = ("source", "target", "spare")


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
                codes, hints = zip(*(_hint(program, s) for s in program.wrong_slots), strict=True)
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


def _hint(program: Program, slot: str) -> tuple[str, str]:
    if slot in ("first_call", "second_call"):
        which = slot.removesuffix("_call")
        source, target, _ = (_ROLES[role] for role in getattr(program, slot))
        question = {
            "first": "where must the smaller disks wait while the largest moves?",
            "second": "where are the smaller disks by then, and where must they end up?",
        }[which]
        order = ", ".join(_ROLES[role] for role in getattr(program, slot))
        return f"{slot}_wrong_pegs", (
            f"the {which} recursive call has its pegs in the wrong order ({order}), so it moves "
            f"the smaller disks from the {source} to the {target}: {question}"
        )
    if slot == "base_move" and program.base_move is None:
        return "base_case_prints_nothing", (
            "the base case stops at one disk without printing its move, so disk 1 never moves"
        )
    if slot in ("middle_move", "base_move"):
        move = getattr(program, slot)
        where = (
            "the base case" if slot == "base_move" else "the move between the two recursive calls"
        )
        if move >= FIXED:
            return (
                f"{slot}_hard_coded",
                f"{where} always names the same pegs, not those of its call",
            )
        wrong = [
            f"the {_ROLES[role]} peg where it should name the {right}"
            for role, right in zip(divmod(move, 4), _ROLES, strict=False)
            if _ROLES[role] != right
        ]
        return f"{slot}_wrong_peg", f"{where} names {', and '.join(wrong)}"
    if slot == "base_size":
        when = (
            "one level too late: it moves a disk when none is left"
            if program.base_size == 0
            else "too early: it moves two disks as if they were one"
        )
        return "base_case_wrong_size", f"the recursion stops {when}"
    if sorted(program.order) != sorted("1m2"):
        what = "is missing" if len(program.order) < 3 else "is made twice"
        step = {"1m": "second recursive call", "m2": "first recursive call"}.get(
            program.order, "move of the largest disk"
        )
        return "step_missing" if len(program.order) < 3 else "step_repeated", f"the {step} {what}"
    return "steps_out_of_order", (
        "the two recursive calls and the move are in the wrong order: what must be true before "
        "the largest disk can move, and what is left to do after it?"
    )
