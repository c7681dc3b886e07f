"""Read pieces by the templates that they repeat: learn from a sample, then check every piece."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from hanoi_judge.reading.learning.matching import Fit, Match, Matcher
from hanoi_judge.reading.learning.overruling import overruled_pieces
from hanoi_judge.reading.learning.shapes import Sample, name_tails
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.learning.wordings import Wordings, is_plain, learn_wordings
from hanoi_judge.reading.naming.pegs import are_usual_names
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import Aside, Script, Statement
from hanoi_judge.reading.text.pieces import Pieces, by_lines
from hanoi_judge.reading.text.signs import is_code, without_position
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, Tokens, tokenize

SAMPLE_PIECES = 2000

Tokenizer = Callable[[str], Tokens]


def learn_script(pieces: Pieces, options: Options, split_pairs: bool = False) -> Script | None:
    """None if no template states moves."""
    read = _tokenizer(split_pairs)
    sample = _sample(pieces, read)
    script = _learn(pieces, sample, read, options)
    if split_pairs:
        return script if script and _splits_only_pegs(script, options.pegs) else None
    is_whole = _is_clean(script) and script and script.set_aside < script.moves_in() / 4
    if not is_whole and (tails := name_tails(sample.in_order())):
        read = _tokenizer(split_pairs, tails)
        shortened = _learn(pieces, _sample(pieces, read), read, options)
        if shortened and _is_clean(shortened):
            is_worse = script and _is_clean(script) and shortened.moves_in() <= script.moves_in()
            return script if is_worse else shortened
    return script


def _is_clean(script: Script | None) -> bool:
    return script is not None and len(script.templates) == 1 and not script.count(Aside.BROKEN)


def _splits_only_pegs(script: Script, pegs: int) -> bool:
    """Whether the two halves of each split word are its move's pegs, and no ordinary word."""
    said = [statement for _, statement in script.statements()]
    spans = (statement.spans[1:] for statement in said)
    names = Counter(name or "" for statement in said for name in statement[1:3])
    usual = list(dict(names.most_common(pegs)))
    is_clear = len(usual) > 2 or "a" in usual or len(script.tape) < 3
    are_halves = all(source and target and source[1] == target[0] for source, target in spans)
    return are_halves and is_clear and are_usual_names(usual, pegs, strictly=True)


@lru_cache(maxsize=64)
def _tokenizer(split_pairs: bool, dropped: frozenset[str] = frozenset()) -> Tokenizer:
    @lru_cache(maxsize=4096)
    def read_short(text: str) -> Tokens:
        tokens = tokenize("" if is_code(text) else without_position(text), split_pairs)
        return tokens.with_keys_as_cues(text).without(dropped)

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
    main = wordings.templates[0]
    is_listed = re.search(r"\[\s*\d+\s*,", pieces.distinct[0])
    if is_listed and main.step == 0 and main.pattern == (None, None, None):
        # In a list of triples the first value is the disk, even if it runs 1, 2, 3.
        wordings = replace(wordings, templates=(replace(main, disk=0, step=None),))
    script = _script(pieces, wordings, options.pegs, read)
    if rivals := wordings.rival_templates():
        script.rival = _script(pieces, replace(wordings, templates=rivals), options.pegs, read)
    return script if _is_credible(script, wordings.templates[0], options.pegs) else None


def _is_credible(script: Script, main: Template, pegs: int) -> bool:
    """Any text repeats something. Moves show it by their pattern, their words or their share."""
    moves, is_cut = script.moves_in(), script.pieces.cut is not by_lines
    asides = script.set_aside / (3 if is_cut else 1)  # a cut breaks a banner's line into several
    ways = {said[:3] if main.source is None else said[1:3] for _, said in script.statements()}
    is_named = are_usual_names(main.pegs[:pegs], pegs)
    if moves >= 6 and len(ways) >= 3 and main.fit >= 0.8 and len(main.pegs) <= pegs + 1:
        return is_named or main.linked or (asides <= 3 * moves and len(main.pegs) <= pegs)
    if main.is_call and (asides or not main.linked) and main.disk is None:
        return False
    if main.linked and is_named:
        is_worded = is_plain(tuple(main.fixed_words)) and (moves > 2 or main.disk is not None)
        return moves > 0 and (is_worded or asides <= 4 * moves + 2)
    if len(ways) == 1 and main.fixed_words and not main.linked:
        return False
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
        match(text) if len(text) <= MAX_PIECE_CHARS else _match_overlong(text, match)
        for text in pieces.distinct
    ]

    moves = [at for at, match in enumerate(matches) if isinstance(match.meaning, Statement)]
    remarks = [at for at in moves if pieces.distinct[at].lstrip().startswith(("# ", "// "))]
    for at in remarks if 2 * len(remarks) < len(moves) else []:
        matches[at] = Match(Aside.TEXT)  # commented out

    def script() -> Script:
        meanings = [match.meaning for match in matches]
        templates = list(map(str, wordings.templates))
        main = wordings.templates[0]
        return Script(
            pieces,
            meanings,
            templates,
            pieces.tape,
            fit=main.fit,
            is_learned=True,
            linked=main.linked,
            has_unknown_link=main.has_unknown_link,
        )

    if any(match.fit not in (Fit.REGULAR, Fit.NONE) for match in matches):
        for symbol in overruled_pieces(script(), matches, pegs):
            matches[symbol] = Match(matches[symbol].otherwise)
    return script()


def _match_overlong(text: str, match: Callable[[str], Match]) -> Match:
    """An IDE's command line may be this long. It is harmless, but only outside the moves."""
    ends = (text.strip()[:MAX_PIECE_CHARS], text.strip()[-MAX_PIECE_CHARS:])
    meanings = {match(end).meaning for end in ends}
    if meanings == {Aside.BLANK}:
        return Match(Aside.BLANK)
    return Match(Aside.STRAY if meanings <= {Aside.TEXT, Aside.STRAY} else Aside.CROWDED)
