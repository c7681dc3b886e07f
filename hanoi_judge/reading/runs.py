"""Split a script into runs, where a counter, a change of wording or a heading shows a break."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from hanoi_judge.puzzle.model import MAX_DISKS, Puzzle, tower
from hanoi_judge.puzzle.moves import Moves, is_solution_length
from hanoi_judge.puzzle.rules import play
from hanoi_judge.reading.building import build_trace
from hanoi_judge.reading.learning.shapes import NAME, NUMBER, shape_of
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement
from hanoi_judge.reading.text.tokens import words_of

MAX_RUNS = 64
_MOVE_AFTER_GAP = re.compile(rb"[^m]m")


def split_runs(script: Script, whole: range, options: Options) -> list[range]:
    """The entries of each run, from its first move to its last."""
    runs = [whole]
    for find in (
        _counter_restarts,
        _repeated_prompts,
        _wording_changes,
        _repeated_headings,
        _fresh_starts,
    ):
        runs = [part for run in runs for part in _parts(script, run, find(script, run, options))]
    return [_after_setting_up(script, run) for run in runs]


def _after_setting_up(script: Script, run: range) -> range:
    """A program that names only destinations may first stack the tower, largest disk first."""
    first = script.statement(run.start)
    count = int(first.disk) if not first.source and first.disk and first.disk.isdecimal() else 0
    if not 1 < count < min(MAX_DISKS, script.moves_in(run)):
        return run
    placed = [script.statement(script.entry_of(move, run.start))[:3] for move in range(count)]
    is_stacking = placed == [(str(disk), None, first.target) for disk in range(count, 0, -1)]
    return range(script.entry_of(count, run.start), run.stop) if is_stacking else run


def moves_within(script: Script, entries: range) -> range:
    bounds = entries.start, entries.stop
    return range(script.kinds.find(MOVE, *bounds), script.kinds.rfind(MOVE, *bounds) + 1)


def _parts(script: Script, run: range, breaks: Sequence[int]) -> list[range]:
    edges = [run.start, *breaks, run.stop]
    return [moves_within(script, range(*edge)) for edge in pairwise(edges)] if breaks else [run]


def _occurrences(script: Script, run: range, symbols: Sequence[int]) -> list[int]:
    """Where in the run these tape characters stand; nothing if they stand all over it."""
    found: list[int] = []
    for symbol in map(chr, symbols):
        at = script.tape.find(symbol, run.start, run.stop)
        while at >= 0:
            found.append(at)
            if len(found) > 4 * MAX_RUNS:
                return []
            at = script.tape.find(symbol, at + 1, run.stop)
    return sorted(found)


def _counter_restarts(script: Script, run: range, _: Options) -> list[int]:
    first = script.statement(run.start).step
    if first not in ("0", "1"):
        return []
    symbols = [symbol for symbol, said in script.statements() if said.step == first]
    breaks = [entry for entry in _occurrences(script, run, symbols) if entry > run.start]
    if script.anchors is not None:
        return breaks  # the reader of positions has seen the tower stand afresh
    return breaks if _are_runs(script, run, breaks) else []


def _repeated_prompts(script: Script, run: range, _: Options) -> list[int]:
    """A prompt that runs into the first move, and again into a few others."""
    if not script.statement(run.start).prompted:
        return []
    symbols = [symbol for symbol, said in script.statements() if said.prompted]
    breaks = _occurrences(script, run, symbols)[1:]
    return breaks if breaks and _are_runs(script, run, breaks) else []


def _wording_changes(script: Script, run: range, _: Options) -> list[int]:
    if len(script.templates) < 2:
        return []
    table = [m.wording + 1 if isinstance(m, Statement) else 0 for m in script.meanings]
    wordings = script.tape[run.start : run.stop].translate(table)
    stretches = islice(re.finditer(r"([^\0])(?:\1|\0)*+", wordings), MAX_RUNS)
    breaks = [run.start + stretch.start() for stretch in stretches][1:]
    is_once_each = len(breaks) < len(script.templates)
    return breaks if is_once_each and _are_runs(script, run, breaks, shortest=3) else []


def _repeated_headings(script: Script, run: range, _: Options) -> list[int]:
    """Lines of one shape that stand before the first move and again before a few others."""
    if script.moves_in(run) == len(run):
        return []
    alike: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for entry in range(max(0, run.start - 20), run.start):
        alike[_heading_shape(script.text(entry))] = []
    if script.anchors is None:
        for symbol, text in enumerate(script.pieces.distinct[:5000]):
            if isinstance(script.meanings[symbol], Aside) and _heading_shape(text) in alike:
                alike[_heading_shape(text)].append(symbol)
    for shape, symbols in alike.items():
        entries = _occurrences(script, run, symbols) if shape else []
        breaks = sorted({script.kinds.find(MOVE, entry) for entry in entries})
        if breaks and _are_runs(script, run, breaks):
            return breaks
    return []


def _heading_shape(text: str) -> tuple[str, ...]:
    """Empty for a line that cannot be a heading: a drawing, or a call with its pegs."""
    shape = shape_of(words_of(text))
    values = shape.count(NUMBER) + shape.count(NAME)
    return shape if values < len(shape) - 1 or values <= 2 else ()


def _are_runs(script: Script, run: range, breaks: Sequence[int], shortest: int = 1) -> bool:
    """Whether the parts could each be a solution, and not just stretches of one."""
    parts = _parts(script, run, breaks)
    lengths = [script.moves_in(part) for part in parts]
    if min(lengths) < shortest or 2 * len(breaks) > sum(lengths) - 2:
        return False
    firsts = [script.statement(part.start) for part in parts]
    if len({first.source for first in firsts}) == 1 and (firsts[0].source or firsts[0].disk):
        is_same_disk = len({first.disk for first in firsts} - {None}) <= 1
        if is_same_disk and (min(lengths) > 2 or all(map(is_solution_length, lengths))):
            return True
    return all(length > 2 and is_solution_length(length) for length in lengths) and (
        len(parts) == 2 or not is_solution_length(sum(lengths))
    )


def _fresh_starts(script: Script, run: range, options: Options) -> list[int]:
    """After any line at all, a finished solution may be followed by one that starts over."""
    gaps = list(islice(_gaps(script, run), 4 * MAX_RUNS))
    moves = script.moves_in(run)
    breaks, start = [], run.start
    for entry in gaps if options.pegs == 3 and 2 * len(gaps) < moves else []:
        done = script.moves_in(range(start, entry))
        is_whole = is_solution_length(done) and script.moves_in(range(entry, run.stop)) > 2
        if is_whole and script.statement(entry).source == script.statement(start).source:
            ahead = range(start, script.entry_of(1, entry) + 1)
            if _starts_over(build_trace(script, ahead, options).moves, done):
                breaks.append(start := entry)
    return breaks


def _gaps(script: Script, run: range) -> Iterator[int]:
    if script.moves_in(run) < len(run):
        for gap in _MOVE_AFTER_GAP.finditer(script.kinds, run.start, run.stop):
            yield gap.end() - 1


def _starts_over(moves: Moves, done: int) -> bool:
    """Whether `done` moves carry a tower over, and the next two open anew and cannot follow on."""
    source = min(moves.sources[0], 2)
    puzzle = Puzzle(tower(source, MAX_DISKS), tower((source + 1) % 3, MAX_DISKS))
    game = play(puzzle, moves)
    if not done <= len(game.legal) < len(moves) or play(puzzle, moves.part(done)).violation:
        return False
    moved = game.position_after(done)[: done.bit_length()]
    return len(set(moved)) == 1 and moved[0] != source
