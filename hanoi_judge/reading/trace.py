"""One run of moves, in the puzzle's terms, that remembers where each move was written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import log2

from hanoi_judge.errors import UnreadableError
from hanoi_judge.puzzle.model import MAX_DISKS, PEG_LETTERS
from hanoi_judge.puzzle.moves import NO_SUCH_PEG, UNNAMED_DISK, Moves
from hanoi_judge.reading.names import PegMap, are_usual_names, map_pegs
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.pieces import Place
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement
from hanoi_judge.reading.signs import lone_number, stated_disks
from hanoi_judge.reading.sizes import map_sizes
from hanoi_judge.reading.tokens import MAX_PIECE_CHARS
from hanoi_judge.reading.vocabulary import DIRECTIONS

COUNTED_ENTRIES = 1 << 14
HEADING_LINES = 40
UNSAID = 12  # a source that is wherever the disk stands


@dataclass
class Trace:
    script: Script
    entries: range  # of the script's tape, from the first move to the last
    moves: Moves
    pegs: PegMap
    peg_labels: list[str]  # as the trace spells them, by position
    assumptions: list[str] = field(default_factory=list)
    heading_disks: int | None = None
    lone_number: int | None = None  # before the moves: it may count disks or moves
    gap: str | None = None  # why the moves stop short, if the text shows why

    def said(self, first: int, count: int = 1) -> list[tuple[Statement, Place]]:
        """The words and places of some moves, counting from 0."""
        start = self.script.entry_of(first, self.entries.start)
        found = re.compile(MOVE).finditer(self.script.kinds, start, self.entries.stop)
        entries = [match.start() for match in islice(found, count)]
        return list(
            zip(map(self.script.statement, entries), self.script.places(entries), strict=True)
        )

    @property
    def apparent_disks(self) -> int:
        """The disks that the moves name, or else that their number suggests."""
        return self.moves.largest_disk or round(log2(len(self.moves) + 1))

    @property
    def lines(self) -> tuple[int, int]:
        first, last = self.script.places([self.entries[0], self.entries[-1]])
        return first.line, last.line


def build_trace(script: Script, entries: range, options: Options) -> Trace:
    """Put a stretch of the tape into the puzzle's terms."""
    tape = script.tape[entries.start : entries.stop]
    counts = Counter(tape[:COUNTED_ENTRIES])
    if len(tape) > COUNTED_ENTRIES:
        counts.update(s for s in _symbols(tape, len(script.meanings)) if s not in counts)
    said = {s: m for s in counts if isinstance(m := script.meanings[ord(s)], Statement)}
    peg_uses: Counter[str] = Counter()
    disk_uses: Counter[str] = Counter()
    for symbol, statement in said.items():
        count = counts[symbol]
        peg_uses[statement.source or ""] += count
        peg_uses[statement.target] += count
        disk_uses[statement.disk or ""] += count
    is_sourceless = bool(peg_uses.pop("", 0))
    disk_uses.pop("", 0)

    first = said[tape[0]]
    sizes, assumption = map_sizes(disk_uses, options)
    if script.knows_sizes:
        sizes, assumption = {label: int(label) for label in disk_uses}, None
    turns = _turns(peg_uses, options) if not any(s.source for s in said.values()) else None
    if turns:
        pegs = PegMap(turns, "by direction")
    else:
        pegs = map_pegs(
            peg_uses, first.source or _untouched(said, peg_uses), said[tape[-1]].target, options
        )

    columns: list[list[int | None]] = [[None] * len(script.meanings) for _ in range(3)]
    disks, sources, targets = columns
    for symbol, statement in said.items():
        at = ord(symbol)
        disks[at] = sizes[statement.disk] if statement.disk else UNNAMED_DISK
        sources[at] = statement.fault or pegs.positions.get(statement.source or "", UNSAID)
        targets[at] = pegs.positions[statement.target]
    moves = _project(tape, columns)
    if is_sourceless:
        moves = _with_sources(moves, options, is_turning=bool(turns))

    labels = list(PEG_LETTERS[: options.pegs]) if turns else _labels(script, said, pegs, options)
    trace = Trace(script, entries, moves, pegs, labels, [assumption] if assumption else [])
    trace.heading_disks = first.disks_shown
    if turns:
        way = next((name for name, turn in turns.items() if turn == 1), "right")
        trace.assumptions.append(f"The pegs form a ring, and {way} leads from A to B.")
    if not first.disks_shown:
        _read_heading(trace)
    return trace


def _symbols(tape: str, count: int) -> Sequence[str]:
    """The characters on a long tape. While there are few, a search for each beats one pass."""
    return [s for s in map(chr, range(count)) if s in tape] if count < 300 else sorted(set(tape))


def _project(tape: str, columns: list[list[int | None]]) -> Moves:
    if not tape.isascii() and len(tape) > COUNTED_ENTRIES:
        # `translate` is many times faster on ASCII, and there are few different moves.
        distinct: dict[tuple[int | None, ...], int] = {}
        tape = tape.translate(
            [distinct.setdefault(m, len(distinct)) for m in zip(*columns, strict=True)]
        )
        columns = [list(column) for column in zip(*distinct, strict=True)]
    return Moves(*(tape.translate(column).encode("latin-1") for column in columns))


def _turns(uses: Counter[str], options: Options) -> dict[str, int] | None:
    """How many pegs onward each name goes, if the names are directions and not pegs."""
    if uses.keys() <= DIRECTIONS.keys():
        return {name: DIRECTIONS[name] % options.pegs for name in uses}
    if len(uses) != 2 or are_usual_names(list(uses), 3) or options.peg_names or options.pegs != 3:
        return None
    if any(name.isdecimal() or len(name) == 1 for name in uses):
        return None
    if options.goal:
        raise UnreadableError(f"cannot tell which way round {' and '.join(uses)} go")
    return dict(zip(uses, (1, 2), strict=True))


def _untouched(said: dict[str, Statement], names: Counter[str]) -> str | None:
    """The start of a trace that names no sources: no disk's first move leads there."""
    first_targets = {s.disk: s.target for s in reversed(said.values())}
    return next((name for name in names if name not in first_targets.values()), None)


def _with_sources(moves: Moves, options: Options, is_turning: bool) -> Moves:
    """Fill in each unsaid source by following the disks."""
    if moves.sources[0] != UNSAID:
        first = moves.sources[0]
    else:
        opening = {moves.targets[at] for d in (1, 2) if (at := moves.disks.find(d)) >= 0}
        first = 0 if is_turning else min(set(range(options.pegs)) - opening)
    start = options.position(options.start, MAX_DISKS) or (first,) * MAX_DISKS
    places = dict(enumerate(start, 1))
    sources, targets = bytearray(), bytearray()
    for disk, source, target in zip(*moves.columns, strict=True):
        here = places.get(disk, first) if source == UNSAID else source
        places[disk] = there = (here + target) % options.pegs if is_turning else target
        sources.append(here)
        targets.append(there)
    return Moves(moves.disks, bytes(sources), bytes(targets))


def _labels(
    script: Script, said: dict[str, Statement], pegs: PegMap, options: Options
) -> list[str]:
    if options.peg_names:
        return list(options.peg_names)
    names = {at: name for name, at in reversed(pegs.positions.items()) if at != NO_SUCH_PEG}
    if script.anchors is not None:
        names = {at: name.upper() if len(name) == 1 else name for at, name in names.items()}
    else:
        unspelled = {name: at for at, name in names.items() if not name.isdecimal()}
        for symbol, statement in said.items():
            for name, span in zip(
                (statement.source, statement.target), statement.spans[1:], strict=True
            ):
                if span and name in unspelled:
                    names[unspelled.pop(name)] = script.pieces.distinct[ord(symbol)][slice(*span)]
            if not unspelled:
                break
    return [names.get(at) or _label_like(names, at) for at in range(options.pegs)]


def _label_like(names: dict[int, str], at: int) -> str:
    """A name for a peg that the trace never mentions, in the style of those that it does."""
    known, name = next(iter(names.items()), (0, "A"))
    if name.isdecimal():
        return str(int(name) + at - known)
    in_sequence = all(len(n) == 1 and ord(n) - k == ord(name[0]) - known for k, n in names.items())
    return chr(ord(name) + at - known) if in_sequence else PEG_LETTERS[at]


def _read_heading(trace: Trace) -> None:
    """Look above the first move for a disk count, nearest line first."""
    script = trace.script
    previous = script.kinds.rfind(MOVE, 0, trace.entries.start)
    above = range(previous + 1, trace.entries.start)[-HEADING_LINES:]
    entries = [entry for entry in above if script.meaning(entry) is not Aside.BLANK]
    texts = [text for text in map(script.text, reversed(entries)) if len(text) < MAX_PIECE_CHARS]
    counts = (count for count in map(stated_disks, texts) if count and count <= MAX_DISKS)
    trace.heading_disks = next(counts, None)
    numbers = [at for at, text in enumerate(texts) if lone_number(text) is not None]
    # Several lone numbers are a drawing or a menu. After a run, one may be that run's total.
    if len(numbers) == 1 or (numbers and previous >= 0):
        place = script.places([entries[::-1][numbers[0]]])[0]  # long numbers may be blurred
        trace.lone_number = lone_number(place.piece)
