"""Find the format of a text. The more a format says for itself, the earlier it is tried."""

from collections import Counter
from collections.abc import Iterator

from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.cutters import cutters
from hanoi_judge.reading.learning import learn_script
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.pieces import Cutter, Pieces, by_lines
from hanoi_judge.reading.plans import plan_script
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.signs import is_code
from hanoi_judge.reading.tables import table_script
from hanoi_judge.reading.templates import is_plain
from hanoi_judge.reading.tokens import is_number, tokenize

SAMPLE_BYTES = 1 << 15
CUTTING_SAMPLE_BYTES = 1 << 12
MANY_DISTINCT = 400


def find_script(
    text: Content, options: Options, first_line: int = 1, cut: Cutter = by_lines
) -> Script | None:
    """What the text says, or None if it states no moves. A long text is sized up by a sample."""
    if options.template:
        from hanoi_judge.reading.pinned import pinned_script

        pinned = pinned_script(text, first_line, options.template, options.peg_names)
        return pinned if MOVE in pinned.kinds else None

    is_long = text.size > SAMPLE_BYTES
    sample = Pieces(_head(text, SAMPLE_BYTES, cut) if is_long else text, cut, first_line)
    script = _by_pieces(sample, options)
    if any(map(is_code, sample.distinct[:MANY_DISTINCT])):
        # Beside source code, only a list of plain lines is taken for its output.
        if not script or script.moves_in() < 3:
            return None
    elif cut is by_lines and (not script or _may_hide_moves(script)):
        floor = script.moves_in() if script and text.size <= CUTTING_SAMPLE_BYTES else 0
        if better := _best_cut(text, options, floor):
            cut, split_pairs, is_varied = better
            pieces = Pieces(text, cut, first_line, blur_counters=is_long and is_varied)
            return learn_script(pieces, options, split_pairs)
    if not is_long:
        return script
    is_counted = (
        script is not None and script.anchors is None and len(sample.distinct) > MANY_DISTINCT
    )
    return _by_pieces(Pieces(text, cut, first_line, blur_counters=is_counted), options)


def _head(text: Content, size: int, cut: Cutter) -> Content:
    """The start of the text, without the piece that the cut may have broken."""
    pieces = cut(text.read(0, size))
    return Content.of(b"".join(pieces[:-1] if text.size > size and pieces[1:] else pieces))


def _by_pieces(pieces: Pieces, options: Options) -> Script | None:
    if declared := table_script(pieces) or plan_script(pieces, options):
        return declared
    script = learn_script(pieces, options)
    if script and (_is_mostly_moves(script) or pieces.cut is not by_lines):
        return script
    from hanoi_judge.reading.positions import position_script

    return position_script(pieces, options, script) or script or learn_script(pieces, options, True)


def _may_hide_moves(script: Script) -> bool:
    is_slight = script.moves_in() < 3 and script.set_aside and script.anchors is None
    return bool(is_slight) or Aside.CROWDED.value in script.kinds


def _is_mostly_moves(script: Script) -> bool:
    moves, blank = script.moves_in(), script.count(Aside.BLANK)
    return script.linked and script.fit > 0.9 and moves > 0.7 * (len(script.kinds) - blank)


def _best_cut(text: Content, options: Options, floor: int) -> tuple[Cutter, bool, bool] | None:
    """The cut whose pieces make the best moves, if that gives more of them than `floor`."""
    best, best_merit = None, (False, 0.0, 0)
    for cut, split_pairs, script in _cut_scripts(text, options):
        moves = script.moves_in()
        if (
            moves <= max(floor, 1 + (script.set_aside > 1))
            or script.fit < 0.7
            or _leftovers(script) > moves / 4
        ):
            continue
        is_clean = not any(doubt.value in script.kinds for doubt in (Aside.CROWDED, Aside.BROKEN))
        said = moves * min(sum(map(bool, said[:3])) for _, said in script.statements())
        merit = is_clean, round(script.fit * 5) / 5, said
        if merit > best_merit:
            is_varied = len(script.pieces.distinct) > 0.8 * moves
            best, best_merit = (cut, split_pairs, is_varied), merit
    return best


def _leftovers(script: Script) -> int:
    """How many pieces among the moves say something, and yet are no move: a sign of a bad cut."""
    among = range(script.kinds.find(MOVE), script.kinds.rfind(MOVE))
    asides = (script.text(entry) for entry in among if isinstance(script.meaning(entry), Aside))
    rows = (tokenize(text).words for text in asides)
    return sum(not is_plain(row) or any(map(is_number, row)) for row in rows)


def _cut_scripts(text: Content, options: Options) -> Iterator[tuple[Cutter, bool, Script]]:
    words = tokenize(from_utf8(text.read(0, CUTTING_SAMPLE_BYTES))).words
    commonest = Counter("0" if is_number(word) else word for word in words).most_common(12)
    if len(words) > 150 and sum(count for _, count in commonest) < len(words) / 2:
        return  # moves repeat a few words far more than prose does
    seen = set()
    for cut in cutters(text.read(0, CUTTING_SAMPLE_BYTES)):
        pieces = Pieces(_head(text, CUTTING_SAMPLE_BYTES, cut), cut)
        if (signature := (pieces.tape, *pieces.distinct)) in seen:
            continue
        seen.add(signature)
        for split_pairs in (False, True):
            if script := learn_script(pieces, options, split_pairs):
                yield cut, split_pairs, script
                break
