"""Find the positions that a text prints: as lists, as a line for each peg, or as drawings."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoi_judge.reading.tokens import MAX_PIECE_CHARS, is_number, tokenize

Pile = tuple[str, ...]


class Frame(NamedTuple):
    first_line: int
    last_line: int
    piles: tuple[Pile, ...]
    labels: tuple[str, ...] = ()  # of the pegs, where the frame names them


_COLOUR = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_BRACKETS = re.compile(r"[\[({<]([^\[\](){}<>A-Za-z]*)[\])}>]")
_LABEL = re.compile(r"(?<![^\W_])([^\W\d_]+ ?\d?|\d)\W?\s*[:=]")
_LABELLED_LINE = re.compile(
    r"\W*+((?:[^\W\d_]++[ _#]*+){0,6}+\d?)\W?\s*[:=\[(|>-]|\W*+([^\W\d_]++[ _]*+\w?)\b"
)


def _disks(text: str) -> Pile:
    """The numbers in the text. Zeros that pad a fixed-size array are not disks."""
    return tuple(
        word.lstrip("-") for word in tokenize(text).words if is_number(word) and word != "0"
    )


def _label(text: str) -> str:
    words = [word for word in tokenize(text).words if word not in ("has", "is", "contains")]
    return words[-1] if words else ""


def one_to_a_line(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`[3, 2] [] [1]`, `A: 3 2 B: C: 1`, or `3 2 | | 1`."""
    for at, line in enumerate(lines):
        if found := _piles_in_line(line, pegs):
            yield Frame(at, at, *found)


@lru_cache(maxsize=4096)
def _piles_in_line(line: str, pegs: int) -> tuple[tuple[Pile, ...], tuple[str, ...]] | None:
    labelled = _LABEL.split(line)
    labels = tuple(map(_label, labelled[1::2]))[-pegs:]
    if len(set(labels)) == pegs:
        return tuple(map(_disks, labelled[2::2]))[-pegs:], labels
    groups = _BRACKETS.findall(line)
    for separator in "|;/\t":
        if len(groups) != pegs:
            groups = line.rpartition(":")[2].split(separator)
    return (tuple(map(_disks, groups)), ()) if len(groups) == pegs else None


def line_for_each_peg(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`A: 3 2`, `B:`, `C: 1`, under the labels that recur the most."""
    rows = [(at, *row) for at, line in enumerate(lines) if (row := _labelled_pile(line))]
    counts = Counter(label for _, label, _ in rows if label not in ("move", "moves", "step"))
    usual = dict(counts.most_common(pegs))
    rows = [row for row in rows if row[1] in usual]
    for start in range(0, len(rows) - pegs + 1, pegs):
        at, labels, piles = zip(*rows[start : start + pegs], strict=True)
        if len(set(labels)) == pegs:
            yield Frame(at[0], at[-1], piles, labels)


@lru_cache(maxsize=4096)
def _labelled_pile(line: str) -> tuple[str, Pile] | None:
    match = _LABELLED_LINE.match(line)
    label = match and _label(match[1] or match[2] or "")
    return (label, _disks(line[match.end() :])) if match and label else None


def unlabelled_lines(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`[3, 2]`, `[]`, `[1]`, each on a line of its own."""
    rows = [at for at, line in enumerate(lines) if re.fullmatch(r"\s*[\[(|\d][\d\s,\])]*", line)]
    for start in range(0, len(rows) - pegs + 1, pegs):
        at = rows[start : start + pegs]
        yield Frame(at[0], at[-1], tuple(_disks(lines[line]) for line in at))


def drawings(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """Upright pegs, with a cell for each in every row: a number, a bar, or a bare pole."""
    rows: list[tuple[int, Pile]] = []
    for at, line in enumerate([*lines, ""]):
        cells = _cells(line, pegs)
        seen = {cell for _, row in rows for cell in row} - {""}
        if rows and (cells is None or not seen.isdisjoint(cells)):
            piles = zip(*(row for _, row in rows), strict=True)
            if seen:
                yield Frame(rows[0][0], rows[-1][0], tuple(tuple(filter(None, p)) for p in piles))
            rows = []
        if cells is not None:
            rows.append((at, cells))


@lru_cache(maxsize=4096)
def _cells(line: str, pegs: int) -> Pile | None:
    cells = re.sub(r"(?<=[\[(<]) +| +(?=[\])>])", "", line).split()
    if len(cells) != pegs:
        cells = re.split(r"\s*\|\s*", line.strip().strip("|").strip())
    if len(cells) != pegs or re.search(r"[^\W\d_]\w*\s+[^\W\d_]\b", line):
        return None
    disks = tuple(
        "" if re.fullmatch(r"[\[(]?(?:[|│║┃!I:]{0,2}|[-0._*])[\])]?", c) else c for c in cells
    )
    named = list(filter(None, disks))
    return disks if len(set(named)) == len(named) else None  # alike cells are the base


LAYOUTS: dict[str, Callable[[Sequence[str], int], Iterator[Frame]]] = {
    "positions, one to a line": one_to_a_line,
    "positions, a line for each peg": line_for_each_peg,
    "positions, a list for each peg": unlabelled_lines,
    "positions, drawn": drawings,
}


def clean(line: str) -> str:
    return _COLOUR.sub("", line[:MAX_PIECE_CHARS]).rstrip("\r\n")
