"""Find the positions that a text prints: as lists, as a line for each peg, or as drawings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from operator import ne
from typing import NamedTuple

from hanoi_judge.reading.text.tokens import MAX_PIECE_CHARS, TERMINAL_CODE, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import DISK_WORDS

Pile = tuple[str, ...]


class Frame(NamedTuple):
    first_line: int
    last_line: int
    piles: tuple[Pile, ...]
    labels: tuple[str, ...] = ()  # of the pegs, where the frame names them


_NO_PEGS = {"move", "moves", "step", *DISK_WORDS}
_POLE = re.compile(r"[\[(]?(?:[|│║┃!I:]{0,2}|[-._])[\])]?")
_WORD = re.compile(r"(?i)\b(?![xoi]+\b)[^\W\d_]")  # some drawings are made of these letters
_TUPLE = re.compile(r"[\s\[(]*+(?:[\dA-Ja-j]['\", ]*+|['\"]){2,130}+[\s\])]*")
_BRACKETS = re.compile(r"[\[({<]([^\[\](){}<>A-Za-z]*)[\])}>]")
_LABEL = re.compile(r"(?<![^\W_])([^\W\d_]+ ?\d?|\d)\W?\s*[:=]")
_LABELLED_LINE = re.compile(
    r"\W*+((?:[^\W\d_]++[ _#]*+){0,6}+\d?)\W?\s*[:=\[(|>-]|\W*+([^\W\d_]++[ _]*+\w?)\b"
)


def _disks(text: str) -> Pile:
    return tuple(word.lstrip("-") for word in tokenize(text).words if is_number(word))


def _unpadded(piles: Iterable[Pile]) -> tuple[Pile, ...]:
    """One 0 is a disk. Several fill the empty places of arrays."""
    piles = tuple(piles)
    is_padded = sum(pile.count("0") for pile in piles) > 1
    return tuple(tuple(d for d in pile if d != "0") for pile in piles) if is_padded else piles


def _label(text: str) -> str:
    words = [word for word in tokenize(text).words if word not in ("has", "is", "contains")]
    return words[-1] if words else ""


def one_to_a_line(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`[3, 2] [] [1]`, `A: 3 2 B: C: 1`, `3 2 | | 1`, or arrays padded with zeros."""
    for at, line in enumerate(lines):
        if found := _piles_in_line(line, pegs):
            yield Frame(at, at, *found)


@lru_cache(maxsize=4096)
def _piles_in_line(line: str, pegs: int) -> tuple[tuple[Pile, ...], tuple[str, ...]] | None:
    labelled = _LABEL.split(line)
    labels = tuple(map(_label, labelled[1::2]))[-pegs:]
    if len(set(labels)) == pegs:
        return _unpadded(map(_disks, labelled[2::2][-pegs:])), labels
    numbers = _disks(line)
    if (size := len(numbers) - numbers.count("0")) > 1 and len(numbers) == size * pegs:
        return _unpadded(numbers[at : at + size] for at in range(0, len(numbers), size)), ()
    groups = _BRACKETS.findall(line)
    for separator in "|;/\t":
        if len(groups) != pegs:
            groups = line.rpartition(":")[2].split(separator)
    return (_unpadded(map(_disks, groups)), ()) if len(groups) == pegs else None


def line_for_each_peg(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`A: 3 2`, `B:`, `C: 1`, under the labels that recur the most."""
    rows = [(at, *row) for at, line in enumerate(lines) if (row := _labelled_pile(line))]
    counts = Counter(label for _, label, _ in rows if label not in _NO_PEGS)
    usual = dict(counts.most_common(pegs))
    rows = [row for row in rows if row[1] in usual]
    for start in range(0, len(rows) - pegs + 1, pegs):
        at, labels, piles = zip(*rows[start : start + pegs], strict=True)
        if len(set(labels)) == pegs:
            yield Frame(at[0], at[-1], _unpadded(piles), labels)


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
        yield Frame(at[0], at[-1], _unpadded(_disks(lines[line]) for line in at))


def peg_for_each_disk(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """`(2, 1, 0)` or `CBA`, known by starting as a tower and changing in one place at a time."""
    rows = {at: re.findall(r"\w", line) for at, line in enumerate(lines) if _TUPLE.fullmatch(line)}
    states = list(rows.values())
    changes = [sum(map(ne, one, other)) for one, other in pairwise(states)]
    names = sorted({name.lower() for state in states for name in state})
    is_gradual = len(changes) > 2 and changes.count(1) > 0.8 * len(changes)
    if is_gradual and len(set(states[0])) == 1 < len(states[0]) and len(names) == pegs:
        for at, state in rows.items():
            places = list(enumerate(map(str.lower, state), 1))
            piles = (tuple(str(disk) for disk, peg in places if peg == name) for name in names)
            yield Frame(at, at, tuple(piles), tuple(names))


def drawings(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """Upright pegs, with a cell for each in every row: a number, a bar, or a bare pole."""
    rows = [_cells(line, pegs) for line in lines]
    if any(row and row.count("0") > 1 for row in rows):
        rows = [row and ["" if cell == "0" else cell for cell in row] for row in rows]
    return _stacked(list(map(_disks_in, rows)))


def sparse_drawings(lines: Sequence[str], pegs: int) -> Iterator[Frame]:
    """Upright pegs with nothing where there is no disk, so that only its column tells its peg."""
    marks = [[] if _WORD.search(line) else _marks(line) for line in lines]
    centres = sorted(dict(Counter(centre for row in marks for centre, _ in row).most_common(pegs)))
    if len(centres) < pegs:
        return iter(())
    moving = {mark for row in marks for centre, mark in row if centre == centres[0]}
    rows: list[Pile | None] = []
    for row in marks:
        cells = {at: mark for c, mark in row for at, peg in enumerate(centres) if abs(c - peg) < 2}
        is_row = row and len(cells) == len(row) and moving.issuperset(cells.values())
        rows.append(_disks_in([cells.get(at, "") for at in range(pegs)]) if is_row else None)
    return _stacked(rows)


def _marks(line: str) -> list[tuple[int, str]]:
    """Each run of characters, with its centre in half columns."""
    return [(mark.start() + mark.end(), mark[0]) for mark in re.finditer(r"\S+", line.expandtabs())]


@lru_cache(maxsize=4096)
def _cells(line: str, pegs: int) -> Sequence[str] | None:
    cells = re.sub(r"(?<=[\[(<]) +| +(?=[\])>])", "", line).split()
    if len(cells) != pegs:
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
    return cells if len(cells) == pegs and not _WORD.search(line) else None


def _disks_in(cells: Sequence[str] | None) -> Pile | None:
    disks = tuple("" if _POLE.fullmatch(cell) else cell for cell in cells or ())
    named = list(filter(None, disks))
    return disks if disks and len(set(named)) == len(named) else None  # alike cells are the base


def _stacked(rows: Sequence[Pile | None]) -> Iterator[Frame]:
    """A frame ends at a line that is no row, or where a disk comes again."""
    start, seen = 0, set[str]()
    for at, row in enumerate([*rows, None]):
        if row is None or not seen.isdisjoint(row):
            if seen:
                piles = zip(*filter(None, rows[start:at]), strict=True)
                yield Frame(start, at - 1, tuple(tuple(filter(None, pile)) for pile in piles))
            start, seen = at + (row is None), set()
        seen.update(filter(None, row or ()))


LAYOUTS: dict[str, Callable[[Sequence[str], int], Iterator[Frame]]] = {
    "positions, one to a line": one_to_a_line,
    "positions, a line for each peg": line_for_each_peg,
    "positions, a list for each peg": unlabelled_lines,
    "positions, a peg for each disk": peg_for_each_disk,
    "positions, drawn": drawings,
    "positions, drawn without poles": sparse_drawings,
}


def clean(line: str) -> str:
    return TERMINAL_CODE.sub("", line[:MAX_PIECE_CHARS]).rstrip("\r\n")
