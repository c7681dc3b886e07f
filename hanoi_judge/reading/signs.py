"""Telltale signs in raw text: of source code, of a gap, of a stated disk count."""

import re

from hanoi_judge.reading.tokens import is_number, tokenize
from hanoi_judge.reading.vocabulary import DISK_WORDS, DISKS_WORDS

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

_COUNT_WORDS = DISKS_WORDS | DISK_WORDS | {"n", "height"}
_LIMIT_WORDS = {"max", "maximum", "min", "minimum", "most", "least", "up", "than", "between"}
_LIMIT_WORDS |= {"default", "example", "g", "only", "time", "limit", "under", ">", "<", "<=", ">="}


def is_code(line: str) -> bool:
    return _CODE.match(line) is not None


def is_gap(line: str) -> bool:
    """Whether the line stands for moves that were left out."""
    return _GAP.match(line) is not None


def lone_number(line: str) -> int | None:
    row = tokenize(line).words
    return int(row[0]) if len(row) == 1 and is_number(row[0]) and row[0] in line else None


def stated_disks(line: str) -> int | None:
    """The count in a heading such as `Hanoi with 4 disks`, `Number of disks: 4` or `n = 4`."""
    row, spans = tokenize(line)
    numbers = [at for at, word in enumerate(row) if is_number(word)]
    if not _LIMIT_WORDS.isdisjoint(row):
        return None
    for at in numbers:
        if not DISKS_WORDS.isdisjoint(row[at + 1 : at + 2]) and "moves" not in row[at - 1 : at]:
            return int(row[at])
    if numbers != [len(row) - 1] or len(row) < 2 or {"moves", "steps"} & set(row):
        return None
    is_answer = re.search(r"[:=?]", line[spans[-2][1] : spans[-1][0]]) or row[-2] == "="
    is_about_disks = not DISKS_WORDS.isdisjoint(row) or not _COUNT_WORDS.isdisjoint(row[-3:-1])
    return int(row[-1]) if is_answer and is_about_disks else None
