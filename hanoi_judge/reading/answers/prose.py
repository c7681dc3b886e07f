"""Find the lists of moves that stand amid prose, and join those that carry on from each other."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from hanoi_judge.puzzle.model import MAX_DISKS, Puzzle, is_tower, tower
from hanoi_judge.puzzle.moves import Moves, is_solution_length
from hanoi_judge.puzzle.rules import play
from hanoi_judge.reading.answers.passages import MAX_CANDIDATES
from hanoi_judge.reading.building import build_trace
from hanoi_judge.reading.learning.shapes import shape_of
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.runs import moves_within
from hanoi_judge.reading.script import Script
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, tokenize

MAX_GAPS = 2000
QUOTED_MOVES = 3  # so few on their own are a remark about a list, not a list

_TITLE = re.compile(
    r"^[ \t]*(?:#{1,6} .*|(?:[-*]|\d+\.)? ?\*\*[^*\n]+\*\*:?[ \t\r]*)$", re.MULTILINE
)
_PROSE = re.compile(r"```|[^\W\d_]{2}\W+[^\W\d_]{2,}\W+[^\W\d_]{2}|[^\W\d_]:\W*$")


def without_titles(text: str) -> str:
    """A section's title may repeat the move under it, so it is turned into a plain break."""
    return _TITLE.sub("```", text)


def lists_in_prose(script: Script, options: Options) -> list[range]:
    """The entries of each list. A block that starts over begins a new one; any other goes on."""
    whole = moves_within(script, range(len(script.tape)))
    edges = [whole.start, *islice(_breaks(script, whole), 5 * MAX_CANDIDATES), whole.stop]
    if len(edges) == 2:
        return [whole]
    moves = build_trace(script, whole, options).moves
    lists: list[tuple[range, Moves]] = []
    done = 0
    for block in (moves_within(script, range(*edge)) for edge in pairwise(edges)):
        count = script.moves_in(block)
        own, done = moves.part(done, done + count), done + count
        entries, earlier = lists[-1] if lists else (block, Moves())
        joined = Moves.joined([earlier, own])
        is_remark = len(earlier) <= QUOTED_MOVES and not is_legal(earlier.part(0, 1), options)
        opens = is_legal(own.part(0, 2), options)
        if not lists or (is_remark and opens):
            lists[-1:] = [(block, own)]
        elif is_legal(joined.part(0, len(earlier) + 2), options):
            lists[-1] = range(entries.start, block.stop), joined
        elif opens and own[0].source == earlier[0].source:
            lists.append((block, own))
        elif count > QUOTED_MOVES or not _is_finished(earlier, options):
            lists[-1] = range(entries.start, block.stop), joined
    return [entries for entries, _ in lists]


def _breaks(script: Script, whole: range) -> Iterator[int]:
    """Where prose stands between moves. A line of a kind that follows most moves is not prose."""
    gaps = re.compile(rb"[^m]+").finditer(script.kinds, whole.start, whole.stop)
    spans = [range(*gap.span()) for gap in islice(gaps, MAX_GAPS) if b"g" not in gap[0]]
    texts = {at: script.text(at)[:MAX_PIECE_CHARS] for span in spans for at in span}
    shapes = {at: shape_of(tokenize(text).words) for at, text in texts.items()}
    counts, most = Counter(shapes.values()), max(2, script.moves_in(whole) / 3)
    for span in spans:
        if any(
            _PROSE.search(texts[at]) and (counts[shapes[at]] <= most or not shapes[at])
            for at in span
        ):
            yield span.stop


def _puzzle(moves: Moves, options: Options) -> Puzzle:
    disks = options.disks or MAX_DISKS
    start = options.position(options.start, disks) or tower(moves.sources[0] % options.pegs, disks)
    return Puzzle(start, start, options.pegs, options.rule)  # no goal is needed to play


def is_legal(moves: Moves, options: Options) -> bool:
    return not moves or play(_puzzle(moves, options), moves).violation is None


def _is_finished(moves: Moves, options: Options) -> bool:
    game = play(_puzzle(moves, options), moves)
    return bool(game.violation) or is_tower(game.end) or is_solution_length(len(moves))
