"""Where moves do not stand one to a line, find the cut whose pieces make the best moves."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.learning.cutters import cutters
from hanoi_judge.reading.learning.learner import learn_script
from hanoi_judge.reading.learning.templates import is_plain
from hanoi_judge.reading.naming.pegs import are_usual_names
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.text.pieces import Pieces, head_of
from hanoi_judge.reading.text.tokens import is_number, tokenize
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
    trials = [trial for trial in _trials(text, options) if _is_sound(trial.script, floor)]
    if not trials:
        return None
    sample, split_pairs = max(trials, key=lambda trial: _merit(trial.script))
    is_counted = text.size > LONG_BYTES and len(sample.pieces.distinct) > 0.8 * sample.moves_in()
    return learn_script(
        Pieces(text, sample.pieces.cut, first_line, is_counted), options, split_pairs
    )


def _trials(text: Content, options: Options) -> Iterator[_Trial]:
    head = text.read(0, SAMPLE_BYTES)
    words = tokenize(from_utf8(head)).words
    commonest = Counter("0" if is_number(word) else word for word in words).most_common(12)
    if len(words) > 150 and sum(count for _, count in commonest) < len(words) / 2:
        return  # moves repeat a few words far more than prose does
    seen = set()
    for cut in cutters(head):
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
    if moves <= max(floor, 1 + (script.set_aside > 1)) or script.fit < 0.7:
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
    return sum(not is_plain(row) or any(map(is_number, row)) for row in rows) <= moves / 4


def _merit(script: Script) -> tuple[bool, int, int]:
    """No doubts, then the best fit to three pegs, then the most values accounted for."""
    fields = min(sum(map(bool, said[:3])) for _, said in script.statements())
    is_clean = not script.count(Aside.CROWDED, Aside.BROKEN)
    return is_clean, round(script.fit * 5), fields * script.moves_in()
