"""From a script to its runs, once no line leaves a doubt."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from hanoi_judge.errors import NoTraceError, UnreadableError
from hanoi_judge.puzzle.moves import is_solution_length
from hanoi_judge.reading.building import build_trace
from hanoi_judge.reading.counting import move_before_missing_steps
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.runs import moves_within, split_runs
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.text.signs import has_code
from hanoi_judge.reading.trace import Trace

ELIDED, CUT_OFF = "elided", "cut off"


@dataclass
class Reading:
    runs: list[Trace]
    rival: list[Trace] = field(default_factory=list)  # the runs, if the text is read another way
    drafts: list["Reading"] = field(default_factory=list)
    choice: str | None = None  # why these moves were taken for the answer


def interpret(
    script: Script,
    options: Options,
    entries: range | None = None,
    gap: str | None = None,
    is_one_run: bool = False,
) -> Reading:
    """The runs of a script, or of the `entries` that prose leaves as one list."""
    everything = range(len(script.tape))
    whole = entries or moves_within(script, everything)
    checked = range(max(0, whole.start - 1), whole.stop + 1) if entries else everything
    if (last := _move_before_gap(script, whole)) is not None:
        whole, gap = range(whole.start, last + 1), ELIDED
    if not gap and _ends_within_a_move(script, whole):
        gap = CUT_OFF
    if gap:
        checked = range(checked.start, whole.stop)  # what follows may be a part of a move
    if (doubt := script.find(checked, Aside.BROKEN, Aside.CROWDED)) is not None:
        raise _not_a_move(script, doubt)

    runs = [whole] if is_one_run else split_runs(script, whole, options)
    for run in runs:
        if (last := move_before_missing_steps(script, run)) is not None and len(runs) == 1:
            return interpret(script, options, range(run.start, last + 1), ELIDED)
        _check_strays(script, run, amid_prose=entries is not None)
    traces = [build_trace(script, run, options) for run in runs]
    for before, trace in pairwise(traces):
        if trace.lone_number == len(before.moves):
            trace.lone_number = None  # the total of the run before
        if traces[0].heading_disks is None:
            trace.heading_disks = None  # what stands between the runs is each one's footer
    if gap:
        traces[-1].gap = f"the list is {gap} after move {len(traces[-1].moves):,}"
    rival = script.rival if script.rival and script.rival.moves_in() and not entries else None
    return Reading(traces, interpret(rival, options).runs if rival else [])


def _move_before_gap(script: Script, whole: range) -> int | None:
    """The entry of the first move that a mark such as `...` directly follows."""
    if not script.count(Aside.GAP):
        return None
    found = re.compile(rb"m *g").search(script.kinds, whole.start)
    return found.start() if found and found.start() < whole.stop else None


def _ends_within_a_move(script: Script, whole: range) -> bool:
    """Whether an unfinished solution is followed only by a short, broken line with no line end."""
    if whole.stop != len(script.tape) - 1 or script.meaning(whole.stop) is not Aside.BROKEN:
        return False
    count = script.moves_in(whole)
    last, before = script.text(whole.stop), script.text(whole.stop - 1)
    is_short = len(last) < len(before.rstrip()) and not last.endswith(("\n", "\r"))
    return is_short and not (is_solution_length(count) and count > 1)


def _check_strays(script: Script, run: range, amid_prose: bool) -> None:
    """Prose may speak of moves between the parts of a list, but not between two of its lines."""
    stray = script.find(run, Aside.STRAY)
    if stray is not None and amid_prose:
        between = script.kinds.find(MOVE + Aside.STRAY.value + MOVE, run.start, run.stop)
        stray = between + 1 if between >= 0 else None
    if stray is not None:
        raise _not_a_move(script, stray)


def _not_a_move(script: Script, entry: int) -> UnreadableError:
    (place,) = script.places([entry])
    shown = place.piece.strip()
    what = "several moves" if script.meaning(entry) is Aside.CROWDED else "a move"
    return UnreadableError(
        f"line {place.line} looks like {what} but cannot be read: {shown[:80]}"
        f" (the moves are worded `{script.templates[0]}`; --template sets the wording)"
    )


def no_moves_in(text: str) -> NoTraceError:
    if not text.strip("\ufeff \t\r\n"):
        return NoTraceError("the trace is empty")
    if has_code(text):
        return NoTraceError("this is a program's source, not its output; hand in what it prints")
    if re.search("[\udc80-\udcff]", text):
        return NoTraceError("no moves found, and the text is not UTF-8; give --encoding")
    return NoTraceError("no moves found; if there are some, give their wording with --template")
