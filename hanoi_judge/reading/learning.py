"""Read pieces by the templates that they repeat: learn from a sample, then check every piece."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from hanoi_judge.puzzle.moves import is_solution_length
from hanoi_judge.reading.matching import Fit, Match, Matcher
from hanoi_judge.reading.names import are_usual_names
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.pieces import Pieces, by_lines
from hanoi_judge.reading.roles import Template
from hanoi_judge.reading.script import MOVE, Aside, Script, Statement
from hanoi_judge.reading.shapes import Sample, name_tails
from hanoi_judge.reading.signs import is_code
from hanoi_judge.reading.templates import Wordings, is_plain, learn_wordings
from hanoi_judge.reading.tokens import MAX_PIECE_CHARS, Tokens, tokenize

SAMPLE_PIECES = 2000

Tokenizer = Callable[[str], Tokens]


def learn_script(pieces: Pieces, options: Options, split_pairs: bool = False) -> Script | None:
    """None if no template states moves."""
    read = _tokenizer(split_pairs)
    sample = _sample(pieces, read)
    script = _learn(pieces, sample, read, options)
    if split_pairs:
        return script if script and _splits_only_pegs(script, options.pegs) else None
    is_clean = script and Aside.BROKEN.value not in script.kinds and len(script.templates) == 1
    if not is_clean and (tails := name_tails(sample.in_order())):
        read = _tokenizer(split_pairs, tails)
        shortened = _learn(pieces, _sample(pieces, read), read, options)
        if (
            shortened
            and Aside.BROKEN.value not in shortened.kinds
            and len(shortened.templates) == 1
        ):
            return shortened
    return script


def _splits_only_pegs(script: Script, pegs: int) -> bool:
    """Whether the two halves of each split word are its move's pegs, and no ordinary word."""
    said = [statement for _, statement in script.statements()]
    spans = (statement.spans[1:] for statement in said)
    names = Counter(name or "" for statement in said for name in statement[1:3])
    usual = list(dict(names.most_common(pegs)))
    is_named = are_usual_names(usual, pegs, strictly=True) and (
        len(usual) > 2 or len(script.tape) < 3
    )
    return is_named and all(
        source and target and source[1] == target[0] for source, target in spans
    )


@lru_cache(maxsize=64)
def _tokenizer(split_pairs: bool, dropped: frozenset[str] = frozenset()) -> Tokenizer:
    @lru_cache(maxsize=4096)
    def read_short(text: str) -> Tokens:
        tokens = tokenize("" if is_code(text) else text, split_pairs)
        return tokens.without(dropped) if dropped else tokens

    return lambda text: read_short(text if len(text) <= MAX_PIECE_CHARS else "")


def _sample(pieces: Pieces, read: Tokenizer) -> Sample:
    """The first pieces in order, and then any wordings that only come later."""
    rows = [read(text).words for text in pieces.distinct[:SAMPLE_PIECES]]
    opening = list(map(ord, pieces.tape[:SAMPLE_PIECES]))
    return Sample(rows, [*opening, *range(max(opening, default=-1) + 1, len(rows))])


def _learn(pieces: Pieces, sample: Sample, read: Tokenizer, options: Options) -> Script | None:
    names = frozenset(word for name in options.peg_names or () for word in tokenize(name).words)
    wordings = learn_wordings(sample, options.pegs, names)
    if not wordings:
        return None
    script = _script(pieces, wordings, options.pegs, read)
    if rivals := wordings.rival_templates():
        script.rival = _script(pieces, replace(wordings, templates=rivals), options.pegs, read)
    return script if _is_credible(script, wordings.templates[0], options.pegs) else None


def _is_credible(script: Script, main: Template, pegs: int) -> bool:
    """Any text repeats something. Moves show it by their pattern, their words or their share."""
    moves, asides = script.moves_in(), script.set_aside
    ways = {said[:3] if main.source is None else said[1:3] for _, said in script.statements()}
    is_named = are_usual_names(main.pegs[:pegs], pegs)
    if moves >= 6 and len(ways) >= 3 and main.fit >= 0.8 and len(main.pegs) <= pegs + 1:
        return is_named or main.linked or asides <= 10 * moves
    if main.is_call and (asides or not main.linked) and main.disk is None:
        return False
    if main.linked and is_named:
        is_worded = is_plain(tuple(main.fixed_words)) and (moves > 2 or main.disk is not None)
        return moves > 0 and (is_worded or asides <= 4 * moves + 2)
    return 2 * asides <= moves + 2 and (moves > 2 or (is_named and moves > 0))


@lru_cache(maxsize=64)
def _matcher(
    wordings: Wordings, pegs: int, read: Tokenizer, is_cut: bool
) -> Callable[[str], Match]:
    """The traces of a batch share wordings and lines, so each line is matched once for them all."""
    matcher = Matcher(wordings, pegs)

    @lru_cache(maxsize=4096)
    def match(text: str) -> Match:
        found = matcher.match(text, tokens := read(text))
        is_offcut = is_cut and not tokens.words and found.meaning is Aside.TEXT
        return Match(Aside.BLANK) if is_offcut else found

    return match


def _script(pieces: Pieces, wordings: Wordings, pegs: int, read: Tokenizer) -> Script:
    match = _matcher(wordings, pegs, read, pieces.cut is not by_lines)
    matches = [
        match(text)
        if len(text) <= MAX_PIECE_CHARS
        else Match(Aside.CROWDED if text.strip() else Aside.BLANK)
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
    count = script.moves_in()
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
    """Whether these begin as any solution does: two disks leave, and one joins the other."""
    if len(moves) < 3:
        return False
    first, second, third = moves[:3]
    is_joined = (third.source, third.target) == (first.target, second.target)
    return first.source == second.source and first.target != second.target and is_joined
