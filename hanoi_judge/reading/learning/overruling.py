"""Let an oddly worded line's place in the trace decide whether it is a move."""

from collections.abc import Sequence

from hanoi_judge.puzzle.moves import is_solution_length
from hanoi_judge.reading.learning.matching import Fit, Match
from hanoi_judge.reading.script import MOVE, Script, Statement

_UNSURE = (Fit.POSSIBLE, Fit.QUOTED)


def overruled_pieces(script: Script, matches: Sequence[Match], pegs: int) -> set[int]:
    """The oddly worded pieces that their place in the trace shows to be something else.

    `Solving: A -> C` is a heading if a solution opens after it, and a footer if one is whole
    before it. A regular move is never overruled.
    """
    tape, kinds = script.tape, script.kinds
    count = script.moves_in()
    if not count or pegs != 3:
        return set()
    entries = [script.entry_of(move) for move in range(min(count, 8))]
    opening = [script.statement(entry) for entry in entries]
    overruled: set[int] = set()

    for at, entry in enumerate(entries[:-3]):
        if matches[ord(tape[entry])].fit is Fit.REGULAR:
            break
        if _is_opening(opening[at + 1 :]) and not _is_opening(opening):
            overruled = {ord(tape[heading]) for heading in entries[: at + 1]}
            count -= at + 1
            break

    possible = {s: m.otherwise for s, m in enumerate(matches) if m.fit in _UNSURE}
    before = [symbol for symbol in map(ord, tape[: entries[0]][-3:]) if symbol in possible]
    if before and not overruled and not _is_opening(opening):
        first = possible[before[-1]]
        # A prompt without a full stop may run straight into the first move.
        is_run_in = (
            matches[before[-1]].fit is Fit.QUOTED and chr(before[-1]) == tape[entries[0] - 1]
        )
        if isinstance(first, Statement) and (is_run_in or _is_opening([first, *opening])):
            overruled, count = {before[-1]}, count + 1

    last = ord(tape[kinds.rfind(MOVE)])
    if matches[last].fit is Fit.DECORATED and is_solution_length(count - 1) and count > 2:
        return overruled | {last}
    later = [symbol for symbol in possible if tape.find(chr(symbol)) > entries[0]]
    if not is_solution_length(count) and is_solution_length(count + len(later)):
        overruled.update(later)
    return overruled


def _is_opening(moves: Sequence[Statement]) -> bool:
    """Whether these begin as any solution does: two disks leave, and one joins the other."""
    if len(moves) < 3:
        return False
    first, second, third = moves[:3]
    is_joined = (third.source, third.target) == (first.target, second.target)
    is_smallest = first.disk in (None, "0", "1") or not str(first.disk).isdecimal()
    return (
        is_smallest
        and first.source == second.source
        and first.target != second.target
        and is_joined
    )
