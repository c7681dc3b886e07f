"""Read pieces by the templates that they repeat: learn from a sample, then check every piece."""

from collections.abc import Sequence
from dataclasses import replace

from hanoi_judge.puzzle.moves import is_solution_length
from hanoi_judge.reading.matching import Fit, Match, Matcher
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.pieces import Pieces
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement
from hanoi_judge.reading.signs import is_code
from hanoi_judge.reading.templates import Wordings, learn_wordings
from hanoi_judge.reading.tokens import MAX_PIECE_CHARS, Tokens, tokenize

SAMPLE_PIECES = 2000


def learn_script(pieces: Pieces, options: Options, split_pairs: bool = False) -> Script | None:
    """None if no template states moves."""
    rows = [_tokens(text, split_pairs).words for text in pieces.distinct[:SAMPLE_PIECES]]
    opening = pieces.tape[:SAMPLE_PIECES]
    sample = [*map(rows.__getitem__, map(ord, opening)), *rows[len(set(opening)) :]]
    names = frozenset(word for name in options.peg_names or () for word in tokenize(name).words)
    wordings = learn_wordings(list(filter(None, sample)), options.pegs, names)
    if not wordings:
        return None
    script = _script(pieces, wordings, options.pegs, split_pairs)
    main, *others = wordings.templates
    rivals = [main.rival] if main.rival and not others else []
    if rivals := [main, *others, *wordings.doubtful] if wordings.doubtful else rivals:
        script.rival = _script(
            pieces, replace(wordings, templates=rivals), options.pegs, split_pairs
        )
    return script if MOVE in script.kinds else None


def _tokens(text: str, split_pairs: bool) -> Tokens:
    is_skipped = len(text) > MAX_PIECE_CHARS or is_code(text)
    return tokenize("" if is_skipped else text, split_pairs)


def _script(pieces: Pieces, wordings: Wordings, pegs: int, split_pairs: bool) -> Script:
    matcher = Matcher(wordings, pegs)
    matches = [
        Match(Aside.CROWDED)
        if len(text) > MAX_PIECE_CHARS and text.strip()
        else matcher.match(text, _tokens(text, split_pairs))
        for text in pieces.distinct
    ]

    def script() -> Script:
        meanings = [match.meaning for match in matches]
        templates = list(map(str, wordings.templates))
        main = wordings.templates[0]
        return Script(pieces, meanings, templates, pieces.tape, fit=main.fit, linked=main.linked)

    if any(match.fit not in (Fit.REGULAR, Fit.NONE) for match in matches):
        for symbol in _overruled(script(), matches, pegs):
            matches[symbol] = Match(matches[symbol].otherwise)
    return script()


def _overruled(script: Script, matches: Sequence[Match], pegs: int) -> set[int]:
    """The oddly worded pieces that their place in the trace shows to be something else.

    `Solving: A -> C` is a heading if a solution opens after it, and a footer if one is whole
    before it. A regular move is never overruled.
    """
    tape, kinds = script.tape, script.kinds
    count = kinds.count(MOVE)
    if not count or pegs != 3:
        return set()
    entries = [script.entry_of(move) for move in range(min(count, 8))]
    opening = [script.statement(entry) for entry in entries]
    overruled: set[int] = set()

    for at, entry in enumerate(entries[:-3]):
        if matches[ord(tape[entry])].fit is Fit.REGULAR:
            break
        if _is_opening(opening[at + 1 :]) and not _is_opening(opening):
            overruled = {ord(tape[heading]) for heading in entries[: at + 1]}
            count -= at + 1
            break

    possible = {s: m.otherwise for s, m in enumerate(matches) if m.fit is Fit.POSSIBLE}
    before = [symbol for symbol in map(ord, tape[: entries[0]][-3:]) if symbol in possible]
    if before and not overruled and not _is_opening(opening):
        first = possible[before[-1]]
        if isinstance(first, Statement) and _is_opening([first, *opening]):
            overruled, count = {before[-1]}, count + 1

    last = ord(tape[kinds.rfind(MOVE)])
    if matches[last].fit is Fit.DECORATED and is_solution_length(count - 1) and count > 2:
        return overruled | {last}
    later = [symbol for symbol in possible if tape.find(chr(symbol)) > entries[0]]
    if not is_solution_length(count) and is_solution_length(count + len(later)):
        overruled.update(later)
    return overruled


def _is_opening(moves: Sequence[Statement]) -> bool:
    """Whether these begin as every solution does: two disks leave, and the first joins the second."""
    if len(moves) < 3:
        return False
    first, second, third = moves[:3]
    is_joined = (third.source, third.target) == (first.target, second.target)
    return first.source == second.source and first.target != second.target and is_joined
