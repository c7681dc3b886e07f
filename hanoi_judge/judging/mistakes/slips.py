"""Solutions that are perfect but for one place."""

from hanoi_judge.judging.authors import advised
from hanoi_judge.judging.mistakes.case import Case, other_count, two_differences
from hanoi_judge.judging.recursion.hints import SUBJECTS
from hanoi_judge.judging.recursion.shapes import RIGHT, Slot
from hanoi_judge.judging.result import Diagnosis
from hanoi_judge.puzzle.distance import distance
from hanoi_judge.puzzle.moves import Moves
from hanoi_judge.puzzle.rules import play
from hanoi_judge.puzzle.solvers import solution

FEW_MOVES = 3  # so few are a slip away from a solution by mere chance
# Each kind of slip, with how many moves it takes up in the trace and in the reference.
_SLIPS = {"{} is wrong": (1, 1), "a move is missing before {}": (0, 1), "{} is extra": (1, 0)}


def undone(case: Case) -> Diagnosis | None:
    """One disk moves twice in a row, and without that the trace is as short as can be."""
    legal = case.game.legal
    fewest = distance(case.puzzle, case.puzzle.start)
    if fewest is None or len(case.moves) - fewest not in (1, 2):
        return None
    for first in (case.good_moves, case.good_moves - 1):
        if not 0 <= first < len(legal) - 1:
            continue
        one, other = legal[first], legal[first + 1]
        if one.disk != other.disk:
            continue
        if one.source == other.target:
            code, what, instead = "move_undone", "the second undoes the first", []
        else:
            code, what = "disk_moved_twice", "one move would do"
            instead = [one._replace(target=other.target)]
        mended = [case.moves.part(0, first), Moves.of(instead), case.moves.part(first + 2)]
        game = play(case.puzzle, Moves.joined(mended))
        if len(game.legal) == fewest and not game.violation and game.end == case.puzzle.goal:
            return Diagnosis(
                code,
                f"moves {first + 1:,} and {first + 2:,} both move "
                f"{case.setting.names.the_disk(one.disk)}, and {what}; the rest is perfect",
            )
    return None


def single_slip(case: Case) -> Diagnosis | None:
    """One move wrong, missing or extra, in a solution for this count or another."""
    moves, disks = case.moves, case.apparent_disks
    if len(moves) <= FEW_MOVES or disks < min(3, case.puzzle.disks):
        return None
    for reference in case.references(disks):
        if slip := _only_slip(moves, reference):
            if disks != case.puzzle.disks:
                return other_count(case, f"a solution for {disks} in which {slip}")
            return _slipped(slip)
    return None


def slip_with_two_disks(case: Case) -> Diagnosis | None:
    """Each of the three moves is one step of a recursion. Only a stated goal shows the slip."""
    moves = case.moves
    if case.puzzle.disks != 2 or len(moves) != len(RIGHT.order) or "goal" in case.setting.inferred:
        return None
    reference = case.solution(2, case.ends[0])
    wrong = [
        at for at in range(len(moves)) if not moves.picked([at]).agrees_with(reference.picked([at]))
    ]
    steps = " and ".join(SUBJECTS[Slot(RIGHT.order[at])] for at in wrong)
    match wrong:
        case [at]:
            slip = _slipped(f"move {at + 1} is wrong")
            return advised(slip.code, slip.message, f"check {steps}")
        case [one, other]:
            if (one, other) == (0, 2):  # both come from the base case
                steps += f", or {SUBJECTS[Slot.BASE]}"
            finding = f"moves {one + 1} and {other + 1} are wrong, and the other is right"
            return advised("two_slips", finding, f"check {steps}")
    return None


def slip_in_any_puzzle(case: Case) -> Diagnosis | None:
    """The same, where the start, the goal, the pegs or the rule are not the classic ones."""
    fewest = distance(case.puzzle, case.puzzle.start)
    if fewest is None or len(case.moves) <= FEW_MOVES or abs(len(case.moves) - fewest) > 1:
        return None
    slip = _only_slip(case.moves, Moves.joined(list(solution(case.puzzle))))
    return _slipped(slip) if slip else None


def _slipped(how: str) -> Diagnosis:
    return Diagnosis("single_slip", f"{how}; all the others are right")


def _only_slip(moves: Moves, reference: Moves) -> str | None:
    """Such as `move 5 is extra`, if that is all that sets the moves apart from the reference."""
    at = moves.first_difference(reference)
    if at is None:
        return None
    for what, (mine, theirs) in _SLIPS.items():
        if moves.part(at + mine).agrees_with(reference.part(at + theirs)):
            return what.format(f"move {at + 1:,}")
    return None


def swap(case: Case) -> Diagnosis | None:
    """Two moves in each other's place, which no fault of a recursion brings about."""
    moves = case.moves
    if len(moves) <= FEW_MOVES:
        return None
    for reference in case.references(case.puzzle.disks):
        differences = two_differences(moves, reference)
        if not differences:
            continue
        one, other = differences
        swapped_back = [
            moves.part(0, one),
            moves.picked([other]),
            moves.part(one + 1, other),
            moves.picked([one]),
            moves.part(other + 1),
        ]
        if Moves.joined(swapped_back).agrees_with(reference):
            return _slipped(f"moves {one + 1:,} and {other + 1:,} have changed places")
    return None
