"""Judge a whole submission: choose among its runs, and refuse to guess between readings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hanoi_judge.errors import NoTraceError, UnreadableError
from hanoi_judge.judging.diagnosis import REVERSED, diagnose_parity
from hanoi_judge.judging.inference import Setting, settle
from hanoi_judge.judging.result import Outcome, Result, Verdict
from hanoi_judge.judging.verdict import judge_run
from hanoi_judge.reading.content import Content
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.reader import read
from hanoi_judge.reading.trace import Trace

_WORST_LAST = list(Verdict)


@dataclass(frozen=True)
class Examination:
    result: Result
    setting: Setting | None = None  # of the run that gave the verdict, for replays
    is_no_trace: bool = False  # unreadable, and for certain not a trace that could not be read


def examine(
    content: Content, options: Options, name: str = "", drafts: bool = False
) -> Examination:
    """`options` must be settled. A trace that cannot be read is a verdict, not an error."""
    try:
        reading = read(content, options, name, drafts)
        found = _worst_run(reading.runs, options)
        _check_direction(found)
        if reading.rival:
            _check_agreement(found, _worst_run(reading.rival, options))
    except UnreadableError as error:
        is_no_trace = isinstance(error, NoTraceError)
        return Examination(unreadable(str(error), options), is_no_trace=is_no_trace)
    result = found.result
    if reading.choice and result.reading:
        first, last = result.reading.lines
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        earlier = [_outcome(_worst_run(draft.runs, options).result) for draft in reading.drafts]
        notes = [f"Judged {lines}: {reading.choice}.", *result.notes]
        result = replace(result, notes=notes, drafts=earlier)
    return Examination(result, found.setting)


def unreadable(reason: str, options: Options) -> Result:
    disks, pegs, rule = options.disks, options.pegs, options.rule
    return Result(Verdict.UNREADABLE, None, reason, reason, disks, pegs, rule)


def _worst_run(runs: Sequence[Trace], options: Options) -> Examination:
    if len(runs) == 1:
        setting = settle(runs[0], options)
        return Examination(judge_run(setting), setting)
    counts = [run.heading_disks or run.apparent_disks for run in runs]
    judged = {
        at: _worst_run([run], options)
        for at, run in enumerate(runs)
        if counts[at] == options.disks or options.disks not in counts
    }
    worst = max(judged.values(), key=lambda run: _badness(run.result))
    outcomes = [
        _outcome(judged[at].result)
        if at in judged
        else Outcome(run.lines, counts[at], len(run.moves), None)
        for at, run in enumerate(runs)
    ]
    diagnosis = worst.result.diagnosis
    if diagnosis and options.goal:
        others = replace(options, disks=None)
        diagnosis = diagnose_parity([settle(run, others).game for run in runs]) or diagnosis
    return replace(worst, result=replace(worst.result, runs=outcomes, diagnosis=diagnosis))


def _badness(result: Result) -> tuple[int, float, int]:
    """Among equally good runs the largest speaks for the rest."""
    return _WORST_LAST.index(result.verdict), -(result.score or 0), result.disks or 0


def _outcome(result: Result) -> Outcome:
    lines = result.reading.lines if result.reading else (0, 0)
    return Outcome(lines, result.disks, result.moves, result.verdict)


def _check_direction(found: Examination) -> None:
    """A solution that is perfect backwards is a bug, unless unknown words may say just that."""
    script, diagnosis = found.setting and found.setting.trace.script, found.result.diagnosis
    if script and script.has_unknown_link and diagnosis and diagnosis.code == REVERSED:
        raise UnreadableError(
            f"the trace can be read in two ways: as `{script.templates[0]}` it is illegal, and "
            "with the target first it is a solution; give --template, or --encoding if needed"
        )


def _check_agreement(one: Examination, other: Examination) -> None:
    def essence(result: Result) -> object:
        return result.verdict, result.score, result.first_illegal and result.first_illegal.move

    if essence(one.result) != essence(other.result):
        first, second = one.result, other.result
        if first.reading and second.reading and first.reading.templates == second.reading.templates:
            raise UnreadableError(
                f"the last list of moves is {first.verdict}, and the one on line "
                f"{second.reading.lines[0]} is {second.verdict}: a draft, or another run?"
            )
        first_way, second_way = (
            f"as `{'`, `'.join(result.reading.templates)}` it is {result.verdict}"
            for result in (first, second)
            if result.reading
        )
        raise UnreadableError(
            f"the trace can be read in two ways: {first_way}, and {second_way}; give --template"
        )
