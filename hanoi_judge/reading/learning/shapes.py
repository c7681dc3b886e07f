"""Tell the words that may be values from the fixed words around them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from hanoi_judge.reading.learning.columns import Row
from hanoi_judge.reading.text.tokens import is_arrow, is_letter, is_number
from hanoi_judge.reading.text.vocabulary import CUES, DISK_WORDS, PEG_NAMES

NUMBER, NAME = "#", "•"
MAX_COMPARED = 200

_LINK_WORDS = {"from", "to"}


class Sample(NamedTuple):
    rows: list[Row]  # of the distinct pieces
    order: list[int]  # in which they come, as indexes

    def in_order(self, count: int | None = None) -> list[Row]:
        return list(filter(None, islice(map(self.rows.__getitem__, self.order), count)))


@lru_cache(maxsize=8192)
def shape_of(row: Row, field_words: frozenset[str] = frozenset()) -> Row:
    """The row with whatever may be a field blanked out."""
    return tuple(
        NUMBER
        if is_number(word)
        else NAME
        if is_letter(word) or word in PEG_NAMES or word in field_words
        else word
        for word in row
    )


def field_words_of(rows: Collection[Row], names: frozenset[str]) -> frozenset[str]:
    """The unknown words that vary between alike rows, as the names of pegs do."""
    shapes = {shape_of(row, names) for row in rows}
    if len(shapes) < 2:
        return frozenset()
    words = _interchangeable(shapes) - DISK_WORDS - {"onto"}
    # Pegs may even be called `from` and `to`, which shows in `from from to to` or `from -> to`.
    is_doubled = words & _LINK_WORDS and any(
        word in _LINK_WORDS and (following in (word, "") or is_arrow(following))
        for row in rows
        for word, following in pairwise([*row, ""])
    )
    return frozenset(
        word for word in words if not is_arrow(word) and (is_doubled or word not in _LINK_WORDS)
    )


def _interchangeable(shapes: set[Row]) -> set[str]:
    """The words that take each other's place in rows that are otherwise the same."""
    fillings: defaultdict[tuple[Row, Row, int], set[Row]] = defaultdict(set)
    lengths = Counter(map(len, shapes))
    alike = sorted(shape for shape in shapes if lengths[len(shape)] > 1 and len(shape) < 30)
    for shape in alike[:MAX_COMPARED]:
        for width in range(1, min(3, len(shape) // 2) + 1):
            for at in range(len(shape) - width + 1):
                fillings[shape[:at], shape[at + width :], width].add(shape[at : at + width])
    return {
        word
        for stretches in fillings.values()
        if len(stretches) > 1
        for column in zip(*stretches, strict=True)
        if len(set(column)) > 1
        for word in column
    }


def name_tails(sample: Sequence[Row]) -> frozenset[str]:
    """The later words of names such as `Tower of Doom`, which give alike rows different lengths.

    The words of one name are in just the same rows: some of the moves, but not all.
    """
    homes: defaultdict[str, set[int]] = defaultdict(set)
    for at, row in enumerate(sample):
        for word in row:
            homes[word].add(at)
    most = max(map(len, homes.values()), default=0)
    tails: set[str] = set()
    for row in list(dict.fromkeys(sample))[:MAX_COMPARED]:
        for at, head in enumerate(row):
            if max(2, 0.3 * most) < len(homes[head]) < 0.9 * most:
                name = list(takewhile(_may_be_in_name, row[at : at + 3]))
                while name and homes[name[-1]] != homes[head]:
                    name.pop()
                tails.update(word for word in name if word != head)
    return frozenset(tails)


def _may_be_in_name(word: str) -> bool:
    return word.isalpha() and word not in CUES and not is_letter(word)
