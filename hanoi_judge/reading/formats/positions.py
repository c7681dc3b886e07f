"""Traces that print only positions: each step from one to the next must be one move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, pairwise

from hanoi_judge.errors import UnreadableError
from hanoi_judge.puzzle.model import PEG_LETTERS, is_tower
from hanoi_judge.puzzle.moves import NOT_ONE_MOVE
from hanoi_judge.reading.formats.frames import LAYOUTS, Frame, clean
from hanoi_judge.reading.naming.pegs import natural_positions
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement
from hanoi_judge.reading.text.pieces import Pieces

SAMPLE_LINES = 600


def position_script(pieces: Pieces, options: Options, stated: Script | None) -> Script | None:
    """None unless, in some layout, frame after frame shows the same disks once each.

    Also None if the moves in `stated` are real ones, and not just rows of those frames.
    """
    cleaned = list(map(clean, pieces.distinct[:SAMPLE_LINES]))
    sample = [cleaned[ord(symbol)] for symbol in pieces.tape[:SAMPLE_LINES]]
    found = {name: list(find(sample, options.pegs)) for name, find in LAYOUTS.items()}
    layout = max(found, key=lambda name: _merit(found[name]))
    if not _merit(found[layout]) or (stated and _outweighs(stated, found[layout])):
        return None

    cleaned = list(map(clean, pieces.distinct))
    lines = [cleaned[ord(symbol)] for symbol in pieces.tape]
    frames = list(LAYOUTS[layout](lines, options.pegs))
    steps = dict(chain.from_iterable(_steps(run, options) for run in _runs(frames)))
    statements = steps.values()
    faults = sum(statement.fault is not None for statement in statements)
    if faults and _merit(frames) <= 3:
        return None  # only where the game starts and ends
    if faults > max(1, len(statements) / 3):
        raise UnreadableError(
            f"the text shows positions, but {faults} of the {len(statements)} steps between them "
            "are not one move: it skips positions or does not keep the pegs in one order; print "
            "the moves, or every position"
        )
    framed = _lines_of(frames)
    asides = (
        Aside.TEXT if line.strip() and at not in framed else Aside.BLANK
        for at, line in enumerate(lines)
    )
    entries = [(at, steps.get(at, aside)) for at, aside in enumerate(asides)]
    are_bars = not all(map(str.isdecimal, _usual_disks(frames)))
    return Script.of_steps(pieces, entries, layout, knows_sizes=are_bars) if statements else None


def _lines_of(frames: Sequence[Frame]) -> set[int]:
    return {at for frame in frames for at in range(frame.first_line, frame.last_line + 1)}


def _outweighs(stated: Script, frames: Sequence[Frame]) -> bool:
    disks = _usual_disks(frames)
    is_patchy = sum(_disks_of(frame) == disks for frame in frames) < 0.8 * len(frames)
    if is_patchy and stated.fit > 0.9 and stated.set_aside < len(frames):
        return True
    moves = {at for at, kind in enumerate(stated.kinds[:SAMPLE_LINES]) if kind in MOVE}
    share_lines = all(frame.first_line == frame.last_line for frame in frames)
    own = moves if share_lines and stated.linked else moves - _lines_of(frames)
    return len(own) > max(len(moves) / 2, _merit(frames) / 3)


def _usual_disks(frames: Sequence[Frame]) -> tuple[str, ...]:
    """The disks that most frames show, smallest first. A longer number or bar is a larger disk."""
    shown = Counter(_disks_of(frame) for frame in frames if any(frame.piles))
    return shown.most_common(1)[0][0] if shown else ()


def _disks_of(frame: Frame) -> tuple[str, ...]:
    return tuple(sorted(chain(*frame.piles), key=lambda disk: (len(disk), disk)))


def _merit(frames: Sequence[Frame]) -> int:
    """How many different positions the frames show, or 0 if they are not positions at all."""
    disks = _usual_disks(frames)
    whole = [frame.piles for frame in frames if _disks_of(frame) == disks]
    has_stack = any(len(pile) == len(disks) for piles in whole for pile in piles)
    has_gap = any(not pile for piles in whole for pile in piles)
    if len(set(disks)) < len(disks) or len(set(whole)) < 2 or not (has_stack or has_gap):
        return 0
    if len(disks) == 1 and len(frames) > 2:
        return 0
    return len(set(whole)) + has_stack if len(whole) > 0.4 * len(frames) else 0


def _runs(frames: Sequence[Frame]) -> Iterator[Sequence[Frame]]:
    """A tower that follows a finished tower begins a new run, unless it is the same one."""
    start = 0
    for at, (before, frame) in enumerate(pairwise(frames), 1):
        are_towers = all(sum(map(bool, each.piles)) == 1 for each in (before, frame))
        if are_towers and before.piles not in (frames[start].piles, frame.piles):
            yield frames[start:at]
            start = at
    yield frames[start:]


def _steps(frames: Sequence[Frame], options: Options) -> Iterator[tuple[int, Statement]]:
    """A statement for each frame that differs from the one before."""
    disks = _usual_disks(frames)
    # While a program fills the first peg, it may show that too.
    frames = list(dropwhile(lambda frame: _disks_of(frame) != disks, frames))
    if frames and set(_disks_of(frames[-1])) < set(disks):
        frames = frames[:-1]  # the text ends within it
    if not frames:
        return
    labels = frames[0].labels or tuple(PEG_LETTERS[: options.pegs].lower())
    previous = _start(_places(frames[0], labels), disks, labels, options)
    count: str | None = "1"
    for frame in frames:
        places, is_whole = _places(frame, labels), _disks_of(frame) == disks
        moved = [disk for disk in disks if places.get(disk) != previous[disk]]
        if is_whole and not moved:
            continue
        if is_whole and len(moved) == 1:
            step = Statement(str(disks.index(moved[0]) + 1), previous[moved[0]], places[moved[0]])
        else:
            step = Statement(None, previous[disks[-1]], previous[disks[-1]], fault=NOT_ONE_MOVE)
        yield frame.last_line, step._replace(step=count, disks_shown=len(disks))
        previous, count = places if is_whole else previous, None


def _places(frame: Frame, labels: Sequence[str]) -> dict[str, str]:
    piles = zip(frame.labels or labels, frame.piles, strict=True)
    return {disk: label for label, pile in piles for disk in pile}


def _start(
    first: dict[str, str], disks: Sequence[str], labels: Sequence[str], options: Options
) -> dict[str, str]:
    """Where the disks begin. The first frame may already show the first move."""
    stated = options.position(options.start, len(disks))
    if stated and len(stated) == len(disks) and not is_tower(stated):
        positions = natural_positions(labels, options.pegs)
        in_order = sorted(labels, key=positions.__getitem__) if positions else labels
        return {disk: in_order[peg] for disk, peg in zip(disks, stated, strict=True)}
    if sum(first[disk] != first[disks[-1]] for disk in disks) > 1:
        raise UnreadableError(
            "the first position shown is not a tower or one move from it; give --start"
        )
    return dict.fromkeys(disks, first[disks[-1]])
