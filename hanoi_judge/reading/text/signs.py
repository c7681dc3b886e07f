"""Telltale signs in raw text: of source code, and of moves that were left out."""

import re

_CODE = re.compile(
    r"""[ \t]*+(?: \#include\b | import\ [\w.]+;?\s*$ | using\ namespace\b | return\b.{0,80};
      | (?:def|fn|func|function|void|static|public|private)\ [^()\n]{1,60}\(
      | (?:print\w*|puts|echo|cout|std::cout|System\.out\.\w+|[Cc]onsole\.\w+|fmt\.\w+)
        !?\ ?(?:\(|<<|")
    )""",
    re.VERBOSE,
)
_ELLIPSIS = r"(?:(?<!\.)\.{3,4}(?!\.)|…|⋮|\\[lcv]?dots)"
_OMISSION = r"\b(?:and so on|omitted|elided|truncated|for brevity|etc)\b"
_GAP = re.compile(
    rf"[\s#/*(\[>|-]*+(?:{_ELLIPSIS}(?![\s.]*\w+\W*$)|{_ELLIPSIS}\W*(?:contin|more|etc))"
    rf"|.*?(?:{_OMISSION}|\bcontinu\w+ (?:this|the|in|with|like)\b.*\b(?:pattern|until)\b)",
    re.IGNORECASE,
)
GAP_IN_LIST = re.compile(f"{_ELLIPSIS}|{_OMISSION}", re.IGNORECASE)


def is_code(line: str) -> bool:
    return _CODE.match(line) is not None


def has_code(text: str) -> bool:
    return any(map(is_code, text.split("\n")))


def is_gap(line: str) -> bool:
    """Whether the line stands for moves that were left out."""
    return _GAP.match(line) is not None
