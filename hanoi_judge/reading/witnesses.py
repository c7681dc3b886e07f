"""Step counters, printed totals and drawings, which show whether all the moves were found."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from operator import eq
from typing import NamedTuple

from hanoi_judge.puzzle.model import MIN_PEGS
from hanoi_judge.reading.evidence import NO_EVIDENCE, Candidate, Evidence, Sign, ranked
from hanoi_judge.reading.openings import BEYOND_CHANCE, FEW_MOVES, OPENING_MOVES
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement, step_of
from hanoi_judge.reading.text.pieces import by_lines
from hanoi_judge.reading.text.piles import without_position
from hanoi_judge.reading.text.tokens import first_words, is_number, words_of
from hanoi_judge.reading.text.vocabulary import MOVES_WORDS, STEP_WORDS
from hanoi_judge.reading.trace import Unread

MAX_ASIDES = 50
MAX_COLUMNS = 8
MAX_HEADED_ENTRIES = 1000
NEARBY_ENTRIES = 6
COUNTER_REACH = 40  # characters, within which a step bears its number

_RANGES_ABREAST = re.compile(r"\b1[-–]\d+[ *]*\|[^|\d\n]*\d+[-–]\d")
_TEXT_AFTER_MOVE = re.compile(rb"(?<=m) *+t[t ]*+")


class CounterJump(NamedTuple):
    """Text stands between two moves that are not counted in turn."""

    before: int
    after: int
    stride: int


def counter_jumps(script: Script, run: range) -> Iterator[CounterJump]:
    if script.statement(run.start).step is None or script.anchors is not None:
        return
    gaps = list(islice(_TEXT_AFTER_MOVE.finditer(script.kinds, run.start, run.stop), MAX_ASIDES))
    if 2 * len(gaps) > script.moves_in(run):
        return  # the text comes with every move, and may be counted too
    for before, after in ((gap.start() - 1, gap.end()) for gap in gaps):
        if script.kinds[after] == MOVE[0]:
            earlier, later = step_of(script.statement(before)), step_of(script.statement(after))
            if earlier is not None and later is not None and later not in (0, 1, earlier + 1):
                yield CounterJump(before, after, later - earlier)


def is_counted_in_columns(script: Script, run: range) -> bool:
    """Whether the steps run as 1, 9, 2, 10 do, or have no numbers under `| 1-8 | 9-15 |`."""
    if script.statement(run.start).step is None and script.format.cut is not by_lines:
        above = map(script.text, range(run.start)[-2 * MAX_COLUMNS - 2 :])
        return _RANGES_ABREAST.search("".join(above)) is not None
    opening = script.opening(min(MAX_COLUMNS + 2, script.moves_in(run)), run.start)
    left, *rest = (step_of(move) or 0 for move in opening)
    return bool(rest) and rest[0] > left + 1 and (left + 1, rest[0] + 1) in pairwise(rest)


def step_without_move(script: Script, run: range) -> int | None:
    """Where headings such as `Step 3` number the moves, the entry of one that has none under it."""
    steps = {}
    for entry in script.entries_of(Aside.TEXT.value, run[:MAX_HEADED_ENTRIES]):
        words = words_of(script.text(entry)) if script.anchors is None else ()
        if len(words) == 2 and words[1].isdecimal() and words[0] in STEP_WORDS:
            steps[entry] = int(words[1])
    is_counter = len(steps) > 2 and all(b - a == 1 for a, b in pairwise(steps.values()))
    empty = (at for at, following in pairwise(steps) if not script.moves_in(range(at, following)))
    return next(empty, None) if is_counter else None


def longer_list(script: Script) -> int | None:
    """The first entry of a numbered list of steps that is set aside, and outnumbers the moves."""
    least = max(BEYOND_CHANCE, 2 * script.moves_in())
    if script.set_aside < least:
        return None
    if str(least) not in " ".join(text[:COUNTER_REACH] for text in script.pieces.distinct):
        return None  # no count gets so far, which spares splitting each line into words
    steps: list[int] = []
    for entry in script.entries_of(Aside.TEXT.value, range(MAX_HEADED_ENTRIES)):
        text, step = script.text(entry), str(len(steps) + 1)
        is_next = step in text[:COUNTER_REACH] and step in first_words(text, 2)
        if is_next and not {"to", "->"}.isdisjoint(words_of(text)):
            steps.append(entry)
    return steps[0] if len(steps) >= least else None


def printed_totals(script: Script, run: range) -> dict[int, int]:
    """By entry, the numbers of moves that the lines just after the run state."""
    totals = {}
    for entry in range(run.stop, len(script.tape))[:NEARBY_ENTRIES]:
        if script.kinds[entry] == MOVE[0]:
            break
        words = words_of(script.text(entry)) if script.meaning(entry) is Aside.TEXT else ()
        numbers = list(filter(is_number, words))
        if len(numbers) == 1 and not MOVES_WORDS.isdisjoint(words) and len(numbers[0]) < 4:
            totals[entry] = int(numbers[0])
    return totals


def total_notes(script: Script, run: range) -> list[str]:
    totals, count = printed_totals(script, run), script.moves_in(run)
    if not totals or count in totals.values():
        return []
    entry, total = next(iter(totals.items()))
    return [
        f"Line {script.line(entry)} gives a total of {total}, but the trace has {count:,} moves."
    ]


def is_drawing(drawn: Candidate[Script]) -> bool:
    """Whether the text surely shows positions, even if they cannot be followed."""
    seen = drawn.evidence
    return Sign.WHOLE_TOWER in seen and seen[Sign.ONE_STEP] > FEW_MOVES


def cross_examined(
    worded: list[Candidate[Script]], drawn: list[Candidate[Script]]
) -> list[Candidate[Script]]:
    """Moves that are stated well come before the positions, which may be printed wrongly."""
    if drawn:
        worded = [each + _borne_out(each, drawn[0].value) for each in worded]
    best = next(iter(ranked(worded)), None)
    stated = best.value.moves_in() if best else 0
    is_stated_well = best is not None and best.weight > Sign.TWO_PEGS.weight * stated
    followed = [positions for positions in drawn if _is_followed(positions, stated)]
    if best and _speaks_apart_from_pictures(best, drawn):
        drawn = [positions for positions in drawn if Sign.STILL not in positions.evidence]
    elif best and _is_only_values(best) and _is_framed(best, followed):
        stated = 0  # they are the positions' own values, and nothing beside them
    against = Evidence({Sign.MOVE_STATED: stated * is_stated_well})
    return worded + [positions + against for positions in drawn]


def _borne_out(worded: Candidate[Script], drawn: Script) -> Evidence:
    """`A C` beside a position is a move, if most such lines say what the positions show."""
    if Sign.LINKED in worded.evidence or worded.value.moves_in() != drawn.moves_in():
        return NO_EVIDENCE
    stated, shown = _first_steps(worded.value), _first_steps(drawn)
    alike = sum(map(eq, stated, shown))
    return Evidence({Sign.BORNE_OUT: alike if 2 * alike > len(shown) >= MIN_PEGS else 0})


def _first_steps(script: Script) -> list[tuple[int | None, int | None]]:
    """With the pegs in the order of their names."""
    places: dict[str | None, int] = {
        name: at for at, name in enumerate(sorted(script.pegs_named()))
    }
    return [
        (places.get(move.source), places[move.target]) for move in script.opening(OPENING_MOVES)
    ]


def _speaks_apart_from_pictures(worded: Candidate[Script], drawn: list[Candidate[Script]]) -> bool:
    """Whether its moves play, or have words or arrows and stand outside the positions."""
    seen = worded.evidence
    if seen[Sign.SOUND_OPENING] > FEW_MOVES or Sign.DECLARED in seen or Sign.BORNE_OUT in seen:
        return True
    return Sign.LINKED in seen and not _is_framed(worded, drawn)


def _is_only_values(worded: Candidate[Script]) -> bool:
    """Unlike `A C  [3, 2] [] [1]`, where a position stands beside the move."""
    line = worded.value.text(worded.value.span_of_moves().stop - 1)
    has_more = Sign.LINKED in worded.evidence or Sign.SPARE_VALUE in worded.evidence
    return not has_more and without_position(line) == line


def _is_followed(drawn: Candidate[Script], lines: int) -> bool:
    """Whether it plays, or each of so many lines is a step. Bare moves show a few by chance."""
    seen = drawn.evidence
    return seen[Sign.SOUND_OPENING] > FEW_MOVES or seen[Sign.ONE_STEP] >= max(
        FEW_MOVES + 1, lines - 1
    )


def _is_framed(worded: Candidate[Script], drawn: list[Candidate[Script]]) -> bool:
    """Whether its last move is on a line of a position, as the heights `1 2 0` would be."""
    script, scripts = worded.value, (positions.value for positions in drawn)
    last = script.piece_index(script.span_of_moves().stop - 1)
    framed = {each.piece_index(at) for each in scripts for at in each.entries_of(Aside.BLANK.value)}
    return last in framed


def positions_against(worded: Script, drawn: Script) -> tuple[list[str], Unread | None]:
    """A note where a position is wrong, or a doubt if they show more moves than are read."""
    agreed, entry = _agreement(worded, drawn)
    stated, shown = worded.moves_in(), drawn.moves_in()
    if shown > stated and not any(said.fault for _, said in drawn.statements()):
        return [], Unread(agreed, f"the positions show {shown} moves, but only {stated} are stated")
    if entry is None:
        return [], None
    line = drawn.line(entry)
    return [f"The position on line {line} is not what move {agreed + 1} leads to."], None


def opens_alike(worded: Script, drawn: Script) -> bool:
    """Then the positions show the true tower, wherever they go wrong later."""
    return _agreement(worded, drawn)[0] > FEW_MOVES


def _agreement(worded: Script, drawn: Script) -> tuple[int, int | None]:
    """How many moves the positions bear out, whatever each calls the pegs, and where they part."""
    same_peg: dict[str | None, str | None] = {}
    moves = worded.opening(len(drawn.tape))
    entries = (at for at, kind in enumerate(drawn.kinds) if kind not in b" t")
    for number, (move, entry) in enumerate(zip(moves, entries, strict=False)):
        step = drawn.meaning(entry)
        if not isinstance(step, Statement) or step.fault:
            return number, entry
        for said, shown in ((move.source, step.source), (move.target, step.target)):
            if said and same_peg.setdefault(said, shown) != shown:
                return number, entry
    return len(moves), None
