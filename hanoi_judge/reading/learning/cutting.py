"""Where moves do not stand one to a line, find the cut whose pieces make the best moves."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.learning.cutters import counting_cutters, cutters
from hanoi_judge.reading.learning.learner import learn_script
from hanoi_judge.reading.learning.pairs import MIN_FIT
from hanoi_judge.reading.learning.wordings import is_plain
from hanoi_judge.reading.naming.pegs import are_usual_names
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.text.pieces import Cutter, Pieces, head_of
from hanoi_judge.reading.text.tokens import is_letter, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import DIRECTIONS

SAMPLE_BYTES = 1 << 12
LONG_BYTES = 1 << 15


class _Trial(NamedTuple):
    script: Script  # of the sample
    split_pairs: bool


def cut_script(
    text: Content, options: Options, first_line: int, than: Script | None
) -> Script | None:
    """None unless some cut gives more moves `than` the text gives line by line."""
    floor = than.moves_in() if than and text.size <= SAMPLE_BYTES else 0
    is_sourceless = than is not None and not than.names_sources
    floor -= is_sourceless  # as many moves will do, if they have their sources
    head = text.read(0, SAMPLE_BYTES)
    trials: list[_Trial] = []
    for family in (cutters(head), counting_cutters()) if _is_repetitive(head) else ():
        if not any(_merit(trial.script)[0] for trial in trials):
            trials += (t for t in _trials(text, family, options) if _is_sound(t.script, floor))
    if is_sourceless:
        trials = [t for t in trials if t.script.names_sources and _merit(t.script)[0]]
    if not trials:
        return None
    sample, split_pairs = max(trials, key=lambda trial: _merit(trial.script))
    is_counted = text.size > LONG_BYTES and len(sample.pieces.distinct) > 0.8 * sample.moves_in()
    return learn_script(
        Pieces(text, sample.pieces.cut, first_line, is_counted), options, split_pairs
    )


def _is_repetitive(head: bytes) -> bool:
    """Moves repeat a few words far more than prose does."""
    words = tokenize(from_utf8(head)).words
    commonest = Counter("0" if is_number(word) else word for word in words).most_common(12)
    return len(words) <= 150 or sum(count for _, count in commonest) >= len(words) / 2


def _trials(text: Content, cuts: Iterable[Cutter], options: Options) -> Iterator[_Trial]:
    seen = set()
    for cut in cuts:
        pieces = Pieces(head_of(text, SAMPLE_BYTES, cut), cut)
        if (signature := (pieces.tape, *pieces.distinct)) in seen:
            continue
        seen.add(signature)
        for split_pairs in (False, True):
            if script := learn_script(pieces, options, split_pairs):
                yield _Trial(script, split_pairs)
                break


def _is_sound(script: Script, floor: int) -> bool:
    """A bad cut gives few moves, odd pegs, or leftovers among the moves that say something."""
    moves = script.moves_in()
    if moves <= max(floor, 1 + (script.set_aside > 1)) or script.fit < (
        0.7 if moves > 3 else MIN_FIT
    ):
        return False
    said = [statement for _, statement in script.statements()]
    targets = list(dict.fromkeys(statement.target for statement in said))
    if not said[0].source and not (
        are_usual_names(targets, 3) or DIRECTIONS.keys() >= set(targets)
    ):
        return False
    among = range(script.kinds.find(MOVE), script.kinds.rfind(MOVE))
    asides = (script.text(entry) for entry in among if isinstance(script.meaning(entry), Aside))
    rows = (tokenize(text).words for text in asides)
    return (
        sum(
            not is_plain(row) or any(is_number(word) or is_letter(word) for word in row)
            for row in rows
        )
        <= moves / 4
    )


def _merit(script: Script) -> tuple[bool, bool, int, int, bool]:
    """No doubts and both pegs named; then the most values, the fewest wordings, a good fit."""
    fields = min(sum(map(bool, said[:3])) for _, said in script.statements())
    is_clean = not script.count(Aside.CROWDED, Aside.BROKEN)
    values = fields * script.moves_in()
    return is_clean, script.names_sources, values, -len(script.templates), script.fit > 0.85
