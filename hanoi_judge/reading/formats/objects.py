"""Moves as JSON objects or Python dictionaries, whose keys name the fields."""

import re
from collections import Counter

from hanoi_judge.reading.content import Content
from hanoi_judge.reading.formats.tables import cue_of_title, value_in
from hanoi_judge.reading.learning.cutters import after_any
from hanoi_judge.reading.script import Aside, Meaning, Script, Statement
from hanoi_judge.reading.text.pieces import Pieces, head_of
from hanoi_judge.reading.text.signs import GAP_IN_LIST
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS
from hanoi_judge.reading.text.vocabulary import Cue

SAMPLE_BYTES = 1 << 15
MANY_DISTINCT = 200

_BY_BRACES = after_any(b"{}", across_lines=True)
_MEMBER = re.compile(r"""["']([\w -]{1,30})["']\s*:\s*("[^"\n]*"|'[^'\n]*'|[\w.-]*)""")
_OBJECT = re.compile(rb"""\{\s*["']""")
_SHORT_KEYS = {"n": Cue.DISK, "d": Cue.DISK, "f": Cue.FROM, "t": Cue.TO}
_PEGS = (Cue.FROM, Cue.TO)

Keys = dict[Cue, str]


def object_script(text: Content, first_line: int) -> Script | None:
    """None unless the commonest kind of object has keys for a source and a target."""
    if not _OBJECT.search(text.read(0, SAMPLE_BYTES)):
        return None
    sample = Pieces(head_of(text, SAMPLE_BYTES, _BY_BRACES), _BY_BRACES)
    kinds = Counter(tuple(_keys(piece).items()) for piece in sample.distinct)
    moves = (dict(kind) for kind, _ in kinds.most_common())
    keys = next((kind for kind in moves if kind.keys() >= set(_PEGS)), None)
    if not keys:
        return None
    pieces = Pieces(text, _BY_BRACES, first_line, len(sample.distinct) > MANY_DISTINCT)
    layout = ", ".join(f'"{key}": {{{str(cue.name).lower()}}}' for cue, key in keys.items())
    meanings = [_meaning(piece, keys) for piece in pieces.distinct]
    script = Script(pieces, meanings, [layout], pieces.tape)
    # One such object beside a list is the puzzle's `start` and `goal`, and the list has the moves.
    is_puzzle = script.moves_in() < 2 and sum(piece.count(",") for piece in pieces.distinct) > 4
    return None if is_puzzle or not script.moves_in() else script


def _keys(piece: str) -> Keys:
    names = [name for name, _ in _MEMBER.findall(piece[:MAX_PIECE_CHARS])]
    if "moves" in names:
        return {}  # its `start` and `goal` are the puzzle's
    cues = ((cue_of_title(name) or _SHORT_KEYS.get(name), name) for name in names)
    # A key that says what it is comes before a letter that may.
    return {cue: name for cue, name in sorted(cues, key=lambda pair: len(pair[1]) > 1) if cue}


def _meaning(piece: str, keys: Keys) -> Meaning:
    own = _keys(piece)
    pegs = {own[cue] for cue in _PEGS if cue in own}
    if not pegs or not pegs <= set(keys.values()):
        if GAP_IN_LIST.search(piece[:80]):
            return Aside.GAP
        return Aside.TEXT if re.search(r"\w", piece) else Aside.BLANK
    values = {member[1]: value_in(member, 2) for member in _MEMBER.finditer(piece)}
    disk, source, target, step = (
        values.get(keys.get(cue, "")) for cue in (Cue.DISK, Cue.FROM, Cue.TO, Cue.STEP)
    )
    if not (source and target):
        return Aside.BROKEN
    spans = disk and disk[1], source[1], target[1]
    return Statement(disk and disk[0], source[0], target[0], spans, step=step and step[0])
