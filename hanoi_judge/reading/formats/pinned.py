"""Read by the template that the user gave, and by nothing else."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise

from hanoi_judge.errors import UsageError
from hanoi_judge.reading.content import Content, from_utf8, to_utf8
from hanoi_judge.reading.script import Aside, Meaning, Script, Statement
from hanoi_judge.reading.text.pieces import Pieces, by_lines
from hanoi_judge.reading.text.signs import is_gap
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, fold, is_number, tokenize

_FIELD = re.compile(r"\{(\w*)\}")
_ROLES = ("disk", "from", "to")
_ANY_VALUE = r"(?:(?<![\w-])-)?[^\W_]{1,40}?"
_SPACE = r"[^\S\r\n]"


@lru_cache(maxsize=16)
def compile_template(template: str, peg_names: Sequence[str] | None) -> re.Pattern[str]:
    literals, fields = _FIELD.split(template)[::2], _FIELD.findall(template)
    named = [field for field in fields if field in _ROLES]
    if "to" not in named or len(named) < 2 or len(set(named)) < len(named):
        raise UsageError("--template needs {to}, and {from} or {disk}, once each")
    peg = "|".join([*map(re.escape, sorted(peg_names or (), key=len, reverse=True)), _ANY_VALUE])
    pattern = _literal(literals[0]) or r"(?<![^\W_])"
    for field, literal in zip(fields, literals[1:], strict=True):
        value = peg if field in ("from", "to") else _ANY_VALUE
        pattern += f"(?P<{field}>{value})" if field in named else r"[^\r\n]{0,200}?"
        pattern += _literal(literal)
    # The last value ends with its word, unless the next move runs into it.
    ending = "|".join(filter(None, [r"(?![^\W_])", literals[0] and f"(?={_literal(literals[0])})"]))
    return re.compile(pattern if literals[-1] else f"{pattern}(?:{ending})", re.IGNORECASE)


def _literal(text: str) -> str:
    """Spacing may vary, but a space that is all there is between two fields must be there."""
    if text.isspace():
        return f"{_SPACE}++"
    return f"{_SPACE}*+".join(map(re.escape, re.split(r"\s+", text)))


def pinned_script(
    text: Content, first_line: int, template: str, peg_names: Sequence[str] | None
) -> Script:
    pattern = compile_template(template, peg_names)
    pieces = Pieces(text, partial(_cut, pattern), first_line)
    words = set(tokenize(_FIELD.sub(" ", template)).words)
    meanings = [_meaning(piece, pattern, words) for piece in pieces.distinct]
    return Script(pieces, meanings, [template], pieces.tape)


def _cut(pattern: re.Pattern[str], block: bytes) -> list[bytes]:
    return [piece for line in by_lines(block) for piece in _cut_line(pattern, line)]


@lru_cache(maxsize=64)
def _cut_line(pattern: re.Pattern[str], line: bytes) -> list[bytes]:
    text = from_utf8(line)
    ends = [match.end() for match in pattern.finditer(text)][:-1]
    return [to_utf8(text[start:end]) for start, end in pairwise([0, *ends, len(text)])]


def _meaning(piece: str, pattern: re.Pattern[str], words: set[str]) -> Meaning:
    row = tokenize(piece[:MAX_PIECE_CHARS]).words
    if match := pattern.search(piece):
        found = {role: fold(value) for role, value in match.groupdict().items()}
        disk, source = (match.span(role) if role in found else None for role in _ROLES[:2])
        said = Statement(found.get("disk"), found.get("from"), found["to"])
        if words:
            return said._replace(spans=(disk, source, match.span("to")))
        # With no words to vouch for it, the template must be all that the piece says.
        if not tokenize(piece[: match.start()] + " " + piece[match.end() :]).words:
            return said._replace(spans=(disk, source, match.span("to")))
        return Aside.STRAY
    if not piece.strip():
        return Aside.BLANK
    if is_gap(piece):
        return Aside.GAP
    has_value = any(is_number(word) or len(word) == 1 for word in row)
    if has_value and len(words & set(row)) > len(words) / 2:
        return Aside.BROKEN if len(words) > 1 else Aside.STRAY
    return Aside.STRAY if has_value and not words else Aside.TEXT
