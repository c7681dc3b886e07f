"""Tables whose header names the columns: CSV with any separator, a sheet, a Markdown table."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from hanoi_judge.errors import UnreadableError
from hanoi_judge.reading.learning.shapes import NAME, NUMBER, shape_of
from hanoi_judge.reading.script import MOVE, Aside, Meaning, Script, Statement
from hanoi_judge.reading.text.pieces import Pieces
from hanoi_judge.reading.text.signs import is_gap
from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, Span, cue_of, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import PEG_WORDS, Cue

HEADER_REACH = 1000

_CELLS = {
    separator: re.compile(
        rf'(?:^|{separator})((?: *"[^"]*"|[^{separator}\r\n]*)[^{separator}\r\n]*)'
    )
    for separator in (",", ";", r"\t", r"\|")
}
_CELLS[" "] = re.compile(r"(\S+)")
_HEADER_SIGN = re.compile(r"(?i)from|source|src|von|orig|to\b|dest|target")
_NO_HEADER = re.compile(r"\w\(|\bto (?:\w+ )?\w\b")  # a call, or a move
_Field = tuple[str, Span]


@dataclass(frozen=True)
class _Header:
    cells: re.Pattern[str]
    columns: dict[Cue, int]
    width: int
    text: str


def table_script(pieces: Pieces) -> Script | None:
    """None unless a header says which column is the target, and which the source or the disk."""
    for symbol, line in enumerate(pieces.distinct[:HEADER_REACH]):
        if len(line) < MAX_PIECE_CHARS and (header := _header(line)):
            below = pieces.tape.find(chr(symbol))
            rows = [
                _row(text, header)
                if at > symbol or pieces.tape.find(chr(at), below + 1) >= 0
                else _title(text)
                for at, text in enumerate(pieces.distinct)
            ]
            script = Script(pieces, _without_prose(rows), [header.text], pieces.tape)
            # In `source,target` over `source,spare` the first row is a move like the second.
            titles = set(filter(cue_of, tokenize(line).words)) - {"a", "z"}
            is_data = any({said.source, said.target} & titles for _, said in script.statements())
            opening = script.kinds[below : below + 4]
            if MOVE in opening and not is_data:
                return script
            if opening.count(Aside.BROKEN.value) > 2:
                raise UnreadableError(f"the rows under `{line.strip()}` do not name both pegs")
    return None


def _title(line: str) -> Aside:
    return Aside.TEXT if line.strip() else Aside.BLANK


def _without_prose(rows: list[Meaning]) -> list[Meaning]:
    """A remark with a comma in it has cells too, but its words are no other row's pegs."""
    said = [row for row in rows if isinstance(row, Statement)]
    uses = Counter(name for row in said for name in (row.source, row.target))
    odd = {
        name for name, count in uses.items() if count == 1 and name and shape_of((name,)) == (name,)
    }
    return [
        Aside.STRAY
        if isinstance(row, Statement) and row.target in odd and row.source in odd
        else row
        for row in rows
    ]


@lru_cache(maxsize=8192)
def _header(line: str) -> _Header | None:
    if not _HEADER_SIGN.search(line) or _NO_HEADER.search(line):
        return None
    for separator, cells in _CELLS.items():
        texts = cells.findall(line)
        titles = [tokenize(text).words for text in texts]
        columns: dict[Cue, int] = {}
        for at, cue in enumerate(map(cue_of_title, texts) if len(texts) > 1 else []):
            if cue:
                columns.setdefault(cue, at)
        is_data = any(title and all(map(is_number, title)) for title in titles)
        is_data |= separator == " " and len(columns) < len(list(filter(None, titles)))
        # Without a column that it can call the target, a header must be understood in full.
        is_clear = Cue.TO in columns or len(columns) == len(titles)
        if len(columns.keys() & {Cue.DISK, Cue.FROM, Cue.TO}) > 1 and is_clear and not is_data:
            names = {at: f"{{{str(cue.name).lower()}}}" for cue, at in columns.items()}
            layout = ", ".join(names.get(at, "{}") for at in range(len(titles)))
            return _Header(cells, columns, len(titles), f"columns {layout}")
    return None


def _row(line: str, header: _Header) -> Meaning:
    if len(line) > MAX_PIECE_CHARS:
        return Aside.CROWDED
    if is_gap(line):
        return Aside.GAP
    if not tokenize(line).words:
        return Aside.BLANK
    cells = [value_in(cell, 1) for cell in header.cells.finditer(line)]
    found = {cue: cells[at] for cue, at in header.columns.items() if at < len(cells)}
    disk, source, target, step = map(found.get, (Cue.DISK, Cue.FROM, Cue.TO, Cue.STEP))
    if _header(line) or not (source or target):
        is_row = len(cells) == 1 and shape_of(tokenize(line).words).count(NUMBER) > 1
        return Aside.STRAY if is_row else Aside.TEXT
    if not target or not (source if Cue.FROM in header.columns else disk):
        is_total = len(shape_of(tokenize(line).words)[0]) > 1
        return Aside.STRAY if is_total else Aside.BROKEN
    if len(cells) < header.width and len(shape_of(tokenize(line).words)[0]) > 1:
        return Aside.STRAY
    spans = (disk and disk[1], source and source[1], target[1])
    return Statement(disk and disk[0], source and source[0], target[0], spans, 0, step and step[0])


def cue_of_title(text: str) -> Cue | None:
    """What a column's title or a key says its values are. `from A` is data, and no title."""
    title = tokenize(text).words
    cues = set(map(cue_of, title)) - {Cue.NONE}
    if title[:1] in (("move",), ("no",)) and not cues:
        return Cue.STEP
    has_value = any(is_number(word) or len(word) == 1 for word in title)
    return cues.pop() if len(cues) == 1 and len(title) <= 3 and not has_value else None


def value_in(cell: re.Match[str], group: int) -> _Field | None:
    """The one value in a cell, such as the `A` of `Peg A`, and where it stands."""
    row, spans = tokenize(cell[group])
    values = [at for at, word in enumerate(shape_of(row)) if word in (NUMBER, NAME)]
    values = values or [at for at, word in enumerate(row) if word not in PEG_WORDS]
    if len(values) > 1 and row[values[0]] == "d":
        del values[0]
    if len(values) != 1 or len(row) > 3:
        return None
    start, end = (cell.start(group) + edge for edge in spans[values[0]])
    return row[values[0]], (start, end)
