"""Name the mistake. A hint is given only if it accounts for the whole trace, or says how far."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from hanoi_judge.judging.fingerprint import find_program
from hanoi_judge.judging.inference import Setting
from hanoi_judge.judging.result import Diagnosis
from hanoi_judge.puzzle.distance import distance
from hanoi_judge.puzzle.model import Puzzle, is_tower, third_peg
from hanoi_judge.puzzle.moves import Moves, is_solution_length
from hanoi_judge.puzzle.routes import Tower, blocks
from hanoi_judge.puzzle.rules import Game, play

REVERSED = "source_and_target_reversed"


def diagnose(setting: Setting, good_moves: int) -> Diagnosis | None:
    """`good_moves` counts the moves at the start that are known to lie on a shortest path."""
    case = _Case(setting, good_moves)
    if not case.puzzle.is_classic:
        return _on_course(case) or _undone(case)
    if not _is_near_a_solution(case.moves):  # then only a program can explain it
        return (
            _on_course(case)
            or _program(case, wrong=1)
            or _program(case, wrong=2)
            or _shuffled(case)
        )
    return (
        _another_solution(case)
        or _on_course(case)
        or _misprinted(case)
        or _program(case, wrong=1)
        or _undone(case)
        or _slip(case)
        or _one_way(case)
        or _program(case, wrong=2)
        or _shuffled(case)
    )


def diagnose_parity(games: Sequence[Game]) -> Diagnosis | None:
    """Across several runs: all reach the goal for one parity of the disk count, and none else."""
    if not all(is_tower(game.end) and not game.violation for game in games):
        return None
    right = {game.puzzle.disks % 2 for game in games if game.end == game.puzzle.goal}
    wrong = {game.puzzle.disks % 2 for game in games if game.end != game.puzzle.goal}
    if len(right) != 1 or len(wrong) != 1 or right == wrong:
        return None
    return Diagnosis(
        "wrong_parity",
        f"the program is right only for an {'odd' if 1 in right else 'even'} number of disks: "
        "which way round the smallest disk travels must depend on that number",
    )


@dataclass
class _Case:
    setting: Setting
    good_moves: int

    def __post_init__(self) -> None:
        self.game, self.moves = self.setting.game, self.setting.trace.moves
        self.puzzle: Puzzle = self.game.puzzle

    @cached_property
    def ends(self) -> list[tuple[int, int]]:
        """The (source, target) that the program may have been given; the judged ones first."""
        judged = self.puzzle.start[0], self.puzzle.goal[0]
        is_free = "start" in self.setting.inferred, "goal" in self.setting.inferred
        return [judged] + [
            ends
            for ends in permutations(range(3), 2)
            if ends != judged
            and all(free or a == b for free, a, b in zip(is_free, ends, judged, strict=True))
        ]

    def solution(self, disks: int, ends: tuple[int, int]) -> Moves:
        """The reference, but little more of it than the trace is long."""
        parts, count = [], 0
        for block in blocks(Tower.between(disks, *ends)):
            parts.append(block)
            if (count := count + len(block)) > len(self.moves) + 2:
                break
        return Moves.joined(parts)

    def references(self) -> Iterator[Moves]:
        if abs(2**self.puzzle.disks - 1 - len(self.moves)) <= 1:
            yield from (self.solution(self.puzzle.disks, ends) for ends in self.ends)


def _is_near_a_solution(moves: Moves) -> bool:
    """A glance that spares a long trace the comparisons: a solution repeats three pairs."""
    if len(moves) < 1000:
        return True
    windows = (moves.part(at, at + 30) for at in (0, len(moves) // 2, len(moves) - 30))
    pairs = ([move.source + move.target for move in window] for window in windows)
    return sum(sums[3:] == sums[:-3] for sums in pairs) > 1


def _another_solution(case: _Case) -> Diagnosis | None:
    """A flawless solution, but of another puzzle."""
    count, (source, target) = len(case.moves), case.ends[0]
    if not is_solution_length(count) or case.setting.trace.gap:
        return None
    disks, spare = count.bit_length(), third_peg(source, target)
    if disks != case.puzzle.disks:
        if disks > 1 and any(case.moves.agrees_with(case.solution(disks, e)) for e in case.ends):
            return Diagnosis(
                "wrong_disk_count",
                f"this is a perfect solution for {disks} disks, but the puzzle has "
                f"{case.puzzle.disks}: check the number in the first call, and the base case",
            )
    elif case.moves.agrees_with(case.solution(disks, (source, spare))):
        return Diagnosis(
            "spare_and_target_exchanged",
            "this is a perfect solution with the spare peg and the target exchanged: check the "
            "order of the pegs in the first call or, in an iterative solution, that the smallest "
            "disk's direction depends on whether the number of disks is odd or even",
        )
    return None


def _on_course(case: _Case) -> Diagnosis | None:
    """Every move is a best one, until the trace stops or the goal is reached."""
    good, extra = case.good_moves, len(case.moves) - case.good_moves
    if good and case.game.position_after(good) == case.puzzle.goal:
        return Diagnosis(
            "moves_after_goal",
            f"the puzzle is solved at move {good:,}, and {extra:,} more "
            f"{'follows' if extra == 1 else 'follow'}: check when the program stops",
        )
    if not extra and good > 1:
        return Diagnosis(
            "cut_short",
            f"all {good:,} moves are right, but the output stops early: check that the program "
            "ran to its end and that all of its output was saved",
        )
    return None


def _misprinted(case: _Case) -> Diagnosis | None:
    """The right solution, printed wrongly throughout."""
    moves = case.moves
    for reference in case.references():
        if len(moves) > 1 and Moves(moves.disks, moves.targets, moves.sources).agrees_with(
            reference
        ):
            return Diagnosis(
                REVERSED,
                "every move is right when read backwards: the line that prints a move names the "
                "destination where the source belongs",
            )
        if moves.has_pegs_of(reference) and _first_difference(moves, reference, skip=1) is not None:
            return Diagnosis(
                "wrong_disk_numbers",
                "every move has the right pegs, but the disk numbers are wrong: print the size "
                "of the disk that moves, counting from 1 for the smallest",
            )
    return None


def _program(case: _Case, wrong: int) -> Diagnosis | None:
    if wrong > 1 and not is_solution_length(len(case.moves)):
        return None  # there are many such programs, and nearly all print 2ⁿ−1 moves
    return find_program(case.moves, case.puzzle.disks, case.ends, wrong)


def _one_way(case: _Case) -> Diagnosis | None:
    """An iterative solution that takes the three pairs of pegs in turn, always the same way."""
    moves = case.moves
    pairs = {frozenset(move[1:]) for move in moves.part(0, 3)}
    if len(moves) < 7 or len(pairs) < 3 or not moves.part(3).has_pegs_of(moves.part(0, -3)):
        return None
    return Diagnosis(
        "direction_never_checked",
        "the same three moves repeat: between two pegs the disk must go whichever way is legal, "
        "so compare the two top disks first",
    )


def _undone(case: _Case) -> Diagnosis | None:
    """One disk moves twice in a row, and without that the trace is as short as can be."""
    legal, at = case.game.legal, case.good_moves
    fewest = distance(case.puzzle, case.puzzle.start)
    if fewest is None or len(case.moves) - fewest not in (1, 2):
        return None
    for first in (at, at - 1):
        if 0 <= first < len(legal) - 1 and legal.disks[first] == legal.disks[first + 1]:
            one, other = legal[first], legal[first + 1]
            direct = [] if one.source == other.target else [one._replace(target=other.target)]
            mended = [case.moves.part(0, first), Moves.of(direct), case.moves.part(first + 2)]
            game = play(case.puzzle, Moves.joined(mended))
            if len(game.legal) == fewest and not game.violation and game.end == case.puzzle.goal:
                what = "the second undoes the first" if not direct else "one move would do"
                return Diagnosis(
                    "disk_moved_twice" if direct else "move_undone",
                    f"moves {first + 1:,} and {first + 2:,} both move disk {one.disk}, and {what}; "
                    "the rest is perfect",
                )
    return None


def _slip(case: _Case) -> Diagnosis | None:
    """One move wrong, missing or extra."""
    moves = case.moves
    for reference in case.references() if len(moves) > 3 else []:
        at = _first_difference(moves, reference)
        for what, mine, theirs in (("is wrong", 1, 1), ("is missing", 0, 1), ("is extra", 1, 0)):
            if at is not None and moves.part(at + mine).agrees_with(reference.part(at + theirs)):
                subject = f"the move before move {at + 1:,}" if not mine else f"move {at + 1:,}"
                return Diagnosis("single_slip", f"{subject} {what}; all the others are right")
    return None


def _shuffled(case: _Case) -> Diagnosis | None:
    """Each disk moves as often as it should, but not when it should."""
    sizes, count = case.moves.disks, case.puzzle.disks
    if count < 3 or len(sizes) != 2**count - 1 or sizes[::2].count(1) > 0.75 * len(sizes[::2]):
        return None
    if any(sizes.count(disk) != 2 ** (count - disk) for disk in range(1, count + 1)):
        return None
    return Diagnosis(
        "steps_out_of_order",
        "each disk moves as often as it should, but not when it should: a disk's move belongs "
        "between the two recursive calls (this explains the disks, not their pegs)",
    )


def _first_difference(moves: Moves, reference: Moves, skip: int = 0) -> int | None:
    """The index of the first move that differs, after `skip` others that do."""
    indexes = range(min(len(moves), len(reference)))
    at = bisect_left(
        indexes, True, key=lambda i: not moves.part(0, i + 1).agrees_with(reference.part(0, i + 1))
    )
    if at == len(indexes):
        return None
    return _first_difference(moves.part(at + 1), reference.part(at + 1), skip - 1) if skip else at
