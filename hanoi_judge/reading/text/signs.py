"""Telltale signs in raw text: of a position, of source code, and of moves that were left out."""

import re

_CODE = re.compile(
    r"""[ \t]*+(?: \#include\b | import\ [\w.]+;?\s*$ | using\ namespace\b | return\b.{0,80};
      | (?:def|fn|func|function|void|static|public|private)\ [^()\n]{1,60}\(
      | (?:print\w*|puts|echo|cout|std::cout|System\.out\.\w+|[Cc]onsole\.\w+|fmt\.\w+)
        !?\ ?(?:\(|<<|")
    )""",
    re.VERBOSE,
)
_PILE = re.compile(r"(?:\b(?:[A-Za-z]{1,5} ?)?\w ?[:=] ?)?\[([\d, ]*)\]")
_PILES = re.compile(rf"(?:{_PILE.pattern}[,;| ]*+){{3,11}}")
_LETTERED_PILES = re.compile(r"\bA ?[:=][\d ,|]*+B ?[:=][\d ,|]*+C ?[:=][\d ,]*+")
_ELLIPSIS = r"(?:(?<!\.)\.{3,4}(?!\.)|…|⋮|\\[lcv]?dots)"
_OMISSION = r"\b(?:and so on|omitted|elided|truncated|for brevity|etc)\b"
_GAP = re.compile(
    rf"[\s#/*(\[>|-]*+(?:{_ELLIPSIS}(?![\s.]*\w+\W*$)|{_ELLIPSIS}\W*(?:contin|more|etc))"
    rf"|.*?(?:{_OMISSION}|\bcontinu\w+ (?:this|the|in|with|like)\b.*\b(?:pattern|until)\b)",
    re.IGNORECASE,
)
GAP_IN_LIST = re.compile(f"{_ELLIPSIS}|{_OMISSION}", re.IGNORECASE)


def without_position(line: str) -> str:
    """The line with a position such as `A=[3, 2] B=[] C=[1]` blanked out."""
    for piles in _PILES.finditer(line) if line.count("[") > 2 else ():
        groups = list(_PILE.finditer(line, *piles.span()))
        for first in groups[:-2]:
            disks = re.findall(r"\d+", " ".join(g[1] for g in groups if g.start() >= first.start()))
            if len(set(disks)) == len(disks) > 0:
                move = line[: first.start()].rstrip("[ -=>→")
                return move.ljust(piles.end()) + line[piles.end() :]
    return _LETTERED_PILES.sub(lambda piles: " " * len(piles[0]), line) if "C" in line else line


def is_code(line: str) -> bool:
    return _CODE.match(line) is not None


def has_code(text: str) -> bool:
    return any(map(is_code, text.split("\n")))


def is_gap(line: str) -> bool:
    """Whether the line stands for moves that were left out."""
    return _GAP.match(line) is not None
