"""The reader's one entry point: submitted bytes in, runs of moves out."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import PurePath

from hanoi_judge.errors import NoTraceError, UnreadableError
from hanoi_judge.reading import answers
from hanoi_judge.reading.answers import CUT_OFF, ELIDED, Passage
from hanoi_judge.reading.clingo import answer_sets
from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.cutters import BY_BRACKETS
from hanoi_judge.reading.documents import MAX_DOCUMENT_BYTES, Document, open_document
from hanoi_judge.reading.formats import find_script
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.pieces import by_lines
from hanoi_judge.reading.prose import lists_in_prose, without_titles
from hanoi_judge.reading.runs import moves_within, split_runs
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.signs import is_code
from hanoi_judge.reading.trace import Trace, build_trace

HEAD_BYTES = 1 << 15
RECAP_MOVES = 10
SOURCE_SUFFIXES = re.compile(r"\.(?:py|c|cc|cpp|h|java|js|ts|cs|go|rs|rb|hs|kt|php|swift|scala)")


@dataclass
class Reading:
    runs: list[Trace]
    rival: list[Trace] = field(default_factory=list)  # the runs, if the text is read another way
    drafts: list["Reading"] = field(default_factory=list)
    choice: str | None = None  # why these moves were taken for the answer


def read(content: Content, options: Options, name: str = "", drafts: bool = False) -> Reading:
    """Raises `UnreadableError`, naming the cause, where the moves cannot be had for certain."""
    document = open_document(content, options.encoding)
    head = from_utf8(document.text.read(0, HEAD_BYTES))
    if SOURCE_SUFFIXES.fullmatch(PurePath(name).suffix) and _count_code(head):
        raise NoTraceError(_why_no_moves(document, head))
    if document.text.size <= MAX_DOCUMENT_BYTES:
        is_answer = document.is_reply or answers.is_answer(head)
        if is_answer or "Answer: " in head or head.lstrip().startswith("move("):
            text = from_utf8(document.text.read())
            if models := answer_sets(text):
                return _final_answer(models, [], options, drafts, "the last answer set")
            if is_answer:
                return _read_answer(document, text, options, drafts)
    if script := find_script(document.text, options):
        return _reading(script, options)
    raise NoTraceError(_why_no_moves(document, head))


def _read_answer(document: Document, text: str, options: Options, drafts: bool) -> Reading:
    thinking, said = answers.split_thinking(text)
    if not said.text.strip() and (document.thinking or thinking.text):
        raise UnreadableError("the response holds thinking but no answer; it may be cut off")
    if document.cut_off:
        said = replace(said, gap=CUT_OFF)
    thoughts = Passage(document.thinking, is_prose=True) if document.thinking else thinking
    earlier = answers.passages(thoughts) if drafts else []
    return _final_answer(answers.passages(said), earlier, options, drafts, "the last list of moves")


def _final_answer(
    passages: Sequence[Passage],
    thoughts: Sequence[Passage],
    options: Options,
    drafts: bool,
    why: str,
) -> Reading:
    """The last candidate, unless it only recaps the one before. Never the one that scores best."""
    candidates = _readings(passages[-1], options)
    if not candidates:
        text = passages[-1].text
        raise NoTraceError(_why_no_moves(Document(Content.of(text)), text))
    earlier = _readable([*reversed(passages[:-1])], options)
    final = candidates.pop()
    while before := candidates.pop() if candidates else next(earlier, None):
        if not _recaps(final.runs[0], before.runs[-1]):
            candidates.append(before)
            break
        final, why = before, "the last full list of moves; what follows only recaps it"
    final.choice = why
    if drafts:
        final.drafts = [*reversed([*earlier, *_readable(thoughts[::-1], options)]), *candidates]
    return final


def _readable(passages: Sequence[Passage], options: Options) -> Iterator[Reading]:
    for passage in passages:
        with suppress(UnreadableError):
            yield from reversed(_readings(passage, options))


def _recaps(later: Trace, earlier: Trace) -> bool:
    count = len(later.moves)
    is_excerpt = count <= RECAP_MOVES and 2 * count < len(earlier.moves)
    is_short = is_excerpt or (later.gap is not None and count <= len(earlier.moves))
    return is_short and later.moves.has_pegs_of(earlier.moves.part(0, count))


def _readings(passage: Passage, options: Options) -> list[Reading]:
    """The candidates in a passage, in order."""
    if passage.fault:
        raise UnreadableError(passage.fault)
    cut = BY_BRACKETS if passage.is_list else by_lines
    texts = dict.fromkeys([without_titles(passage.text), passage.text])
    scripts = (find_script(Content.of(text), options, passage.first_line, cut) for text in texts)
    script = next(filter(None, scripts), None)
    if not script:
        return []
    if not passage.is_prose or script.anchors is not None:
        return [_reading(script, options, gap=passage.gap, is_one_run=passage.is_list)]
    *lists, last = lists_in_prose(script, options)
    readings = [_reading(script, options, last, passage.gap)]
    for entries in reversed(lists):
        with suppress(UnreadableError):
            readings.insert(0, _reading(script, options, entries))
    # A worked example for a smaller tower is no answer to this one.
    fitting = [r for r in readings if any(t.apparent_disks == options.disks for t in r.runs)]
    return (
        readings[: readings.index(fitting[-1]) + 1]
        if fitting and not readings[-1].runs[0].gap
        else readings
    )


def _reading(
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
    if gap:
        checked = range(checked.start, whole.stop)  # what follows may be a part of a move
    if (doubt := script.find(checked, Aside.BROKEN, Aside.CROWDED)) is not None:
        raise _not_a_move(script, doubt)

    runs = [whole] if is_one_run else split_runs(script, whole, options)
    for run in runs:
        _check_strays(script, run, amid_prose=entries is not None)
    traces = [build_trace(script, run, options) for run in runs]
    for before, trace in pairwise(traces):
        if trace.lone_number == len(before.moves):
            trace.lone_number = None  # the total of the run before
    if gap:
        traces[-1].gap = f"the list is {gap} after move {len(traces[-1].moves):,}"
    rival = script.rival if script.rival and script.rival.moves_in() and not entries else None
    return Reading(traces, _reading(rival, options).runs if rival else [])


def _move_before_gap(script: Script, whole: range) -> int | None:
    """The entry of the first move that a mark such as `...` directly follows."""
    if not script.count(Aside.GAP):
        return None
    found = re.compile(rb"m *g").search(script.kinds, whole.start)
    return found.start() if found and found.start() < whole.stop else None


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


def _count_code(text: str) -> int:
    return sum(map(is_code, text.split("\n")))


def _why_no_moves(document: Document, head: str) -> str:
    if not head.strip("\ufeff \t\r\n") and document.text.size <= HEAD_BYTES:
        return "the trace is empty"
    if _count_code(head):
        return "this is a program's source, not its output; run it and hand in what it prints"
    if re.search("[\udc80-\udcff]", head):
        return "no moves found, and the text is not UTF-8; give --encoding"
    return "no moves found; if there are some, give their wording with --template"
