"""Faults of a function that changes its own number of disks, and so has no outline."""

import re

from hanoi_judge.judging.recursion.hints import Hint
from hanoi_judge.judging.recursion.shapes import Slot
from hanoi_judge.judging.recursion.source.listing import Function
from hanoi_judge.judging.recursion.source.quoting import quoting
from hanoi_judge.judging.result import Diagnosis

_ASSIGNS = Hint(
    "base_case_assigns",
    "the test for the base case sets the number of disks, where it should compare it",
    "which sign compares?",
)
_LOWERED_TWICE = Hint(
    "call_wrong_size",
    "the number of disks is lowered twice, so the second recursive call is given too few",
    "what value does the first call leave it with?",
)


def changed_count(function: Function) -> Diagnosis | None:
    return _assignment_for_a_test(function) or _lowered_twice(function)


def _assignment_for_a_test(function: Function) -> Diagnosis | None:
    """As in `if (n = 1)`."""
    test = re.compile(rf"\bif\s*\(\s*{function.count}\s*=\s*\d")
    found = test.search(function.code, function.start, function.end)
    return quoting([_ASSIGNS], function.line_at(found.start())) if found else None


def _lowered_twice(function: Function) -> Diagnosis | None:
    """As by `--n` in both calls, or by `n -= 1` and then `n - 1`."""
    count, second = function.count, function.two_calls.get(Slot.SECOND)
    if not count or not second:
        return None
    before = function.code[function.start : second.start]
    was_lowered = re.search(rf"--{count}\b|\b{count}\s*(?:--|-=|=\s*{count}\s*-)", before)
    was_raised = re.search(rf"\+\+{count}\b|\b{count}\s*(?:\+\+|\+=|=\s*{count}\s*\+)", before)
    is_lowered = re.fullmatch(rf"--{count}|{count}\s*-\s*1", second.arguments[count])
    is_by_keyword = not function.changes(count, before=second.start)  # as in `n=n - 1`
    if not was_lowered or was_raised or not is_lowered or is_by_keyword:
        return None
    return quoting([_LOWERED_TWICE], function.line_at(second.start))
