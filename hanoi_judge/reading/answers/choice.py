"""Choose the final answer among the candidates, by rule and never by which scores best."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from hanoi_judge.errors import UnreadableError
from hanoi_judge.puzzle.moves import Moves
from hanoi_judge.reading.answers.passages import Passage, may_revise, passages, split_thinking
from hanoi_judge.reading.answers.prose import is_legal, lists_in_prose, without_titles
from hanoi_judge.reading.content import Content
from hanoi_judge.reading.files.documents import Document
from hanoi_judge.reading.formats.detection import find_script
from hanoi_judge.reading.interpretation import CUT_OFF, Reading, interpret, no_moves_in
from hanoi_judge.reading.learning.cutters import BY_BRACKETS
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.text.pieces import by_lines
from hanoi_judge.reading.trace import Trace

RECAP_MOVES = 10


def read_answer(document: Document, text: str, options: Options, drafts: bool) -> Reading:
    thinking, said = split_thinking(text)
    if not said.text.strip() and (document.thinking or thinking.text):
        raise UnreadableError("the response holds thinking but no answer; it may be cut off")
    if document.cut_off or said.text.count("```") % 2:
        said = replace(said, gap=CUT_OFF)
    thoughts = Passage(document.thinking, is_prose=True) if document.thinking else thinking
    earlier = passages(thoughts) if drafts else []
    candidates = passages(said)
    is_unsure = candidates[-1].is_prose and not (document.is_reply or may_revise(text))
    final = final_answer(
        candidates, earlier, options, drafts or is_unsure, "the last list of moves"
    )
    if is_unsure:  # the earlier lists may as well be a student's other runs
        runs = [run for draft in final.drafts for run in draft.runs if len(run.moves) > 2]
        final.rival = [*runs, *final.runs] if runs else final.rival
    return final if drafts else replace(final, drafts=[])


def final_answer(
    said: Sequence[Passage],
    thoughts: Sequence[Passage],
    options: Options,
    drafts: bool,
    why: str,
) -> Reading:
    """The last candidate, unless it only recaps the one before."""
    candidates = _readings(said[-1], options)
    if not candidates and said[-1].gap and said[:-1]:  # a tag that is only mentioned
        return final_answer(said[:-1], thoughts, options, drafts, why)
    if not candidates:
        if said[-1].is_prose:
            raise no_moves_in(said[-1].text)
        raise UnreadableError(
            f"no moves found in the answer that starts on line {said[-1].first_line}"
        )
    earlier = _readable([*reversed(said[:-1])], options)
    final = candidates.pop()
    while before := candidates.pop() if candidates else next(earlier, None):
        if _carries_on(final.runs[0], before.runs[-1], options):
            first, second = (reading.runs[0].lines[0] for reading in (before, final))
            raise UnreadableError(f"the lists on lines {first} and {second} may be parts of one")
        if not _recaps(final.runs[0], before.runs[-1]):
            candidates.append(before)
            break
        final, why = before, "the last full list of moves; what follows only recaps it"
    final.choice = why
    if drafts:
        final.drafts = [*reversed([*earlier, *_readable(thoughts[::-1], options)]), *candidates]
    return final


def _readable(earlier: Sequence[Passage], options: Options) -> Iterator[Reading]:
    for passage in earlier:
        with suppress(UnreadableError):
            yield from reversed(_readings(passage, options))


def _carries_on(later: Trace, earlier: Trace, options: Options) -> bool:
    """Whether a list cannot open a solution, but can follow the one before."""
    joined = Moves.joined([earlier.moves, later.moves.part(0, 2)])
    return is_legal(joined, options) and not is_legal(later.moves.part(0, 2), options)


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
        return [interpret(script, options, gap=passage.gap, is_one_run=passage.is_list)]
    *lists, last = lists_in_prose(script, options)
    readings = [interpret(script, options, last, passage.gap)]
    for entries in reversed(lists):
        with suppress(UnreadableError):
            readings.insert(0, interpret(script, options, entries))
    # The answer may come again further down, in another wording.
    lines = passage.text.split("\n")
    end = readings[-1].runs[-1].lines[1] + 1
    rest = replace(passage, text="\n".join(lines[end - passage.first_line :]), first_line=end)
    least = len(readings[-1].runs[-1].moves)
    with suppress(UnreadableError):
        later = _readings(rest, options) if len(rest.text) > 3 * least else []
        readings += (r for r in later if len(r.runs[0].moves) >= max(least, 3))
    # A worked example for a smaller tower is no answer to this one.
    fitting = [r for r in readings if any(t.apparent_disks == options.disks for t in r.runs)]
    return (
        readings[: readings.index(fitting[-1]) + 1]
        if fitting and not readings[-1].runs[0].gap
        else readings
    )
