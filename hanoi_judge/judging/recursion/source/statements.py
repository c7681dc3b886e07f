"""A function's body as statements and `if`s, in Python or in a language that looks like C."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hanoi_judge.judging.recursion.source.listing import Function, closing

MAX_BODY_CHARS = 4000
MAX_TOKENS = 200

_OTHER_CONTROL = re.compile(r"\b(?:for|while|do|switch|match|try|with|def|goto|function)\b|\?|=>")
_C_TOKEN = re.compile(r"[\s;]*+(?:(?P<OPEN>\{)|(?P<CLOSE>\})|(?P<ELSE>else\b)|(?P<IF>if\s*\())?")
_PYTHON_HEADER = re.compile(r"(?P<else>el(?:se\b|(?=if\b)))?(?:if\b(?P<test>[^:]*))?\s*:")


class Statement(NamedTuple):
    start: int
    end: int


class Branch(NamedTuple):
    test: Statement
    then: "Block"
    otherwise: "Block"


Block = Sequence[Statement | Branch]


class _Kind(Enum):
    STATEMENT = auto()
    IF = auto()
    ELSE = auto()
    OPEN = auto()
    CLOSE = auto()


class _Token(NamedTuple):
    kind: _Kind
    text: Statement = Statement(0, 0)


def statements_of(function: Function) -> Block | None:
    """None if anything but `if`, `else` and `return` steers it, or it is too long for a solver."""
    if len(function.body) > MAX_BODY_CHARS or _OTHER_CONTROL.search(function.body):
        return None
    tokens = deque(_python_tokens(function) if function.is_python else _c_tokens(function))
    return _block(tokens) if len(tokens) <= MAX_TOKENS else None


def _block(tokens: deque[_Token]) -> Block:
    block: list[Statement | Branch] = []
    while tokens and not _takes(tokens, _Kind.CLOSE):
        block += _next_part(tokens)
    return block


def _next_part(tokens: deque[_Token]) -> Block:
    """One statement, one `if` with its branches, or all that is within one pair of braces."""
    if not tokens:
        return []
    kind, text = tokens.popleft()
    if kind is _Kind.OPEN:
        return _block(tokens)
    if kind is _Kind.IF:
        then = _next_part(tokens)
        return [Branch(text, then, _next_part(tokens) if _takes(tokens, _Kind.ELSE) else [])]
    return [text]


def _takes(tokens: deque[_Token], kind: _Kind) -> bool:
    """Drop the next token if it is of this kind."""
    return bool(tokens and tokens[0].kind is kind and tokens.popleft())


def _c_tokens(function: Function) -> Iterator[_Token]:
    code, at = function.code, function.start
    endings = ";}\n" if function.file.lower().endswith("js") else ";}"
    while (token := _C_TOKEN.match(code, at, function.end)) and at < function.end:
        kind = _Kind[token.lastgroup or "STATEMENT"]
        start = at = token.end()
        if kind is _Kind.IF:
            at = closing(code, start, "()") + 1
            yield _Token(kind, Statement(start, at - 1))
            if code[at : function.end].lstrip().startswith(";"):  # which is all that it guards
                yield _Token(_Kind.STATEMENT, Statement(at, at))
        elif kind is _Kind.STATEMENT:
            at = _end_of_statement(function, start, endings)
            yield _Token(kind, Statement(start, at))
        else:
            yield _Token(kind)


def _python_tokens(function: Function) -> Iterator[_Token]:
    """With a brace wherever the indentation changes, and around what follows a colon."""
    indents: list[int] = []
    for indent, line in _python_lines(function):
        while indents and indent < indents[-1]:
            indents.pop()
            yield _Token(_Kind.CLOSE)
        if not indents or indent > indents[-1]:
            indents.append(indent)
            yield _Token(_Kind.OPEN)
        header = _PYTHON_HEADER.match(function.code, *line)
        if not header:
            yield from _python_statements(function, line)
            continue
        if header["else"]:
            yield _Token(_Kind.ELSE)
        if header["test"]:
            yield _Token(_Kind.IF, Statement(*header.span("test")))
        if function.code[header.end() : line.end].strip():
            rest = _python_statements(function, Statement(header.end(), line.end))
            yield from (_Token(_Kind.OPEN), *rest, _Token(_Kind.CLOSE))


def _python_lines(function: Function) -> Iterator[tuple[int, Statement]]:
    """Each with its indentation. One goes on while a bracket is open."""
    at = function.start
    while first := re.compile(r"([ \t]*)\S").search(function.code, at, function.end):
        at = _end_of_statement(function, first.end(1), "\n")
        yield len(first[1].expandtabs()), Statement(first.end(1), at)


def _python_statements(function: Function, line: Statement) -> Iterator[_Token]:
    for part in re.compile(r"[^;]+").finditer(function.code, *line):
        yield _Token(_Kind.STATEMENT, Statement(*part.span()))


def _end_of_statement(function: Function, start: int, endings: str) -> int:
    """The first of the `endings` that is outside all brackets."""
    depth = 0
    for at in range(start, function.end):
        character = function.code[at]
        if depth <= 0 and character in endings:
            return at
        depth += (character in "([{") - (character in ")]}")
    return function.end
