"""Find the format of a text. The more a format says for itself, the earlier it is tried."""

from hanoi_judge.reading.content import Content
from hanoi_judge.reading.formats.objects import object_script
from hanoi_judge.reading.formats.plans import plan_script
from hanoi_judge.reading.formats.tables import table_script
from hanoi_judge.reading.learning.cutting import cut_script
from hanoi_judge.reading.learning.learner import learn_script
from hanoi_judge.reading.learning.shapes import NAME, NUMBER, shape_of
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import MOVE, Aside, Script
from hanoi_judge.reading.text.pieces import Cutter, Pieces, by_lines, head_of
from hanoi_judge.reading.text.signs import is_code
from hanoi_judge.reading.text.tokens import words_of

SAMPLE_BYTES = 1 << 15
MANY_DISTINCT = 400


def find_script(
    text: Content, options: Options, first_line: int = 1, cut: Cutter = by_lines
) -> Script | None:
    """What the text says, or None if it states no moves. A long text is sized up by a sample."""
    if options.template:
        from hanoi_judge.reading.formats.pinned import pinned_script

        pinned = pinned_script(text, first_line, options.template, options.peg_names)
        return pinned if MOVE in pinned.kinds else None

    if objects := object_script(text, first_line):
        return objects

    is_long = text.size > SAMPLE_BYTES
    sample = Pieces(head_of(text, SAMPLE_BYTES, cut) if is_long else text, cut, first_line)
    script = _by_pieces(sample, options)
    if any(map(is_code, sample.distinct[:MANY_DISTINCT])):
        # Beside source code, only a list of plain lines is taken for its output.
        script = script if script and script.moves_in() > 2 else None
    elif cut is by_lines and (not script or _may_hide_moves(script)):
        better = cut_script(text, options, first_line, than=script)
        if better:
            return better
    if not is_long:
        return script
    is_counted = (
        script is not None and script.anchors is None and len(sample.distinct) > MANY_DISTINCT
    )
    return _by_pieces(Pieces(text, cut, first_line, blur_counters=is_counted), options)


def _by_pieces(pieces: Pieces, options: Options) -> Script | None:
    if declared := table_script(pieces) or plan_script(pieces, options):
        return declared
    script = learn_script(pieces, options)
    if script and (_is_mostly_moves(script) or pieces.cut is not by_lines):
        return script
    from hanoi_judge.reading.formats.positions import position_script

    return position_script(pieces, options, script) or script or learn_script(pieces, options, True)


def _may_hide_moves(script: Script) -> bool:
    said = zip(script.pieces.distinct, script.meanings, strict=False)
    asides = (text for text, meaning in said if isinstance(meaning, Aside))
    is_slight = script.moves_in() < 3 and script.is_learned and any(map(_has_many_values, asides))
    # A move may take two lines: one that lifts the disk, and one that puts it down.
    is_halved = script.set_aside >= script.moves_in() / 2 and not script.names_sources
    is_lone = script.moves_in() == 1 and script.is_learned and not script.linked  # as `01 02 12`
    return bool(is_slight or is_lone) or is_halved or Aside.CROWDED.value in script.kinds


def _has_many_values(text: str) -> bool:
    shape = shape_of(words_of(text))
    return shape.count(NUMBER) + shape.count(NAME) > 3


def _is_mostly_moves(script: Script) -> bool:
    moves, blank = script.moves_in(), script.count(Aside.BLANK)
    return script.linked and script.fit > 0.9 and moves > 0.7 * (len(script.kinds) - blank)
