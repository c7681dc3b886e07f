"""Find the trace among the files that a student handed in. Never by which one scores best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import PurePath

from hanoi_judge.classroom.archives import File, packed, unpacked
from hanoi_judge.errors import JudgeError
from hanoi_judge.judging.examination import Examination, examine, unreadable
from hanoi_judge.judging.result import Result, Verdict
from hanoi_judge.reading.content import Content
from hanoi_judge.reading.options import Options

MAX_NAMED = 20
MAX_REMEMBERED_BYTES = 1 << 16

Mark = Callable[[Examination], Result]


@dataclass(frozen=True)
class Finding:
    source: str
    content: Content | None  # judging these bytes again gives this result
    result: Result
    set_aside: Sequence[str] = field(default_factory=list)  # the other files, each with why
    is_no_trace: bool = False


def as_judged(examination: Examination) -> Result:
    return examination.result


def find_trace(
    files: Sequence[File], options: Options, mark: Mark = as_judged, drafts: bool = False
) -> Finding:
    findings: list[Finding] = []
    chosen = None
    for file in (inner for outer in files for inner in unpacked(outer)):
        finding = _judged(file, options, mark, drafts)
        if not chosen and finding.result.verdict is not Verdict.UNREADABLE:
            chosen = finding
        is_kept = finding is chosen or not findings  # the rest may be many, and large
        findings.append(finding if is_kept else replace(finding, content=None))
    if len(findings) == 1:
        return findings[0]
    if not chosen:
        return _unresolved(files, "no file holds a trace that can be read", findings, options)
    if rivals := [finding for finding in findings if _may_contradict(finding, chosen)]:
        return _unresolved(files, "several files could be the trace", [chosen, *rivals], options)
    return replace(chosen, set_aside=_listed([f for f in findings if f is not chosen]))


def _judged(file: File, options: Options, mark: Mark, drafts: bool) -> Finding:
    content = None
    try:
        content = file.open()
        examination = _examined(content, options, file.path, drafts)
        result = mark(examination)
    except OSError:
        raise  # such as a full disk, which says nothing about the file
    except Exception as error:  # one file never stops a batch
        is_ours = not isinstance(error, JudgeError)
        reason = f"the judge failed ({error!r})" if is_ours else str(error)
        return Finding(file.path, content, unreadable(reason, options))
    return Finding(file.path, content, result, is_no_trace=examination.is_no_trace)


def _examined(content: Content, options: Options, name: str, drafts: bool) -> Examination:
    """The puzzle has few right answers, so many in a class hand in the very same bytes."""
    if content.size > MAX_REMEMBERED_BYTES:
        return examine(content, options, name, drafts)
    return _remembered(content.read(), options, f"trace{PurePath(name).suffix}", drafts)


@lru_cache(maxsize=256)
def _remembered(data: bytes, options: Options, name: str, drafts: bool) -> Examination:
    return examine(Content.of(data), options, name, drafts)


def _may_contradict(other: Finding, chosen: Finding) -> bool:
    mine, theirs = chosen.result, other.result
    if theirs.verdict is not Verdict.UNREADABLE:
        return (mine.verdict, mine.score, mine.moves) != (
            theirs.verdict,
            theirs.score,
            theirs.moves,
        )
    # A move quoted in a note must not be graded while the real output lies unread.
    return not mine.verdict.is_solved and not other.is_no_trace


def _unresolved(
    files: Sequence[File], why: str, findings: Sequence[Finding], options: Options
) -> Finding:
    """All the files are kept, in a zip, so that a regrade meets the same doubt."""
    result = unreadable(f"{why}: {', '.join(_listed(findings))}", options)
    return Finding(files[0].path, packed(files), result)


def _listed(findings: Sequence[Finding]) -> list[str]:
    named = [f"{finding.source} ({_in_brief(finding.result)})" for finding in findings[:MAX_NAMED]]
    more = len(findings) - len(named)
    return [*named, f"{more:,} more"] if more else named


def _in_brief(result: Result) -> str:
    is_read = result.verdict is not Verdict.UNREADABLE
    return result.verdict if is_read else result.headline.partition("; ")[0]
