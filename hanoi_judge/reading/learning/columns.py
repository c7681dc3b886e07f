"""Alike rows as a table: how the values in each column run, and what the words around it say."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from operator import ne

from hanoi_judge.reading.text.tokens import cue_of, is_letter, is_number
from hanoi_judge.reading.text.vocabulary import CUES, PEG_NAMES, POSTPOSITIONS, Cue

MAX_FIELDS = 12
CUE_REACH = 4
RHYTHMIC = 0.75
SHORT = 7  # fewer rows than a solution for three disks has

Row = tuple[str, ...]
Column = tuple[str, ...]
Spellings = tuple[tuple[str, str], ...]


class Table:
    """Columns are known by their index. A *field* is a column that may hold a value."""

    def __init__(self, rows: Sequence[Row], fields: list[int], numbered: bool) -> None:
        self.first, self.size = rows[0], len(rows)
        self.columns: list[Column] = list(zip(*rows, strict=True))
        self.values = [set(column) for column in self.columns]
        self.is_varied = len(set(rows)) > 2
        self.free = [at for at in fields if len(self.values[at]) > 1]
        fields = [at for at in fields if not self._is_article(at)]
        self.varying = [at for at in fields if at in self.free]
        self.numbers = [at for at in fields if all(map(is_number, self.values[at]))]
        self.counters = [at for at in self.numbers if _is_counter(self.columns[at])]
        # Where each row has the next number, a row is one move.
        steps = _steps(self.columns[self.counters[0]]) if self.counters else []
        self.is_numbered = len(steps) > 2 and set(steps) == {1}
        if numbered and len(fields) > 2 and self.numbers and not self.says_disk(self.numbers[0]):
            self.counters.insert(0, self.numbers[0])
            fields.remove(self.numbers[0])
        self.fields = fields[:MAX_FIELDS]
        self.rhythm = {at: _disk_rhythm(self.columns[at]) for at in self.varying}

    def pattern(self, *roles: int | None) -> tuple[str | None, ...]:
        """The rows' fixed words, with None wherever any token may stand."""
        free = {*self.free, *self.numbers, *roles}
        return tuple(None if at in free else word for at, word in enumerate(self.first))

    def is_rhythmic(self, at: int) -> bool:
        return self.rhythm.get(at, 0) >= RHYTHMIC

    def opens_count(self, at: int) -> bool:
        """Whether the column runs 1, 2 and never falls: all that a few rows show of a counter."""
        column = self.columns[at]
        return column[:2] == ("1", "2") and at in self.numbers and min(_steps(column)) >= 0

    def descends(self, at: int) -> bool:
        """Whether the column opens by counting down, as the calls of a recursion do."""
        column = self.columns[at]
        is_opening = at in self.numbers and self.size > 1 and int(column[1]) == int(column[0]) - 1
        return is_opening and column[2:3] != column[:1]

    def is_ruler(self, at: int) -> bool:
        """Whether the column runs 1, 2, 1, 3, 1, 2, 1, exactly as the disks of a solution do."""
        opening = "".join(self.columns[at][:6])  # a prompt may have taken the first row
        return self.size > 2 and opening in ("121312"[: self.size], "213121"[: self.size])

    def are_alike(self, one: int, other: int) -> bool:
        kinds = (
            (is_number(word), is_letter(word)) for word in (self.first[one], self.first[other])
        )
        return len(set(kinds)) == 1

    def cues(self, at: int, partner: int) -> Cue:
        """What the words between a field and the fields on either side say about it."""
        following = self._neighbours(range(at + 1, len(self.first)), partner)
        for cue, ending in POSTPOSITIONS.items() if following else ():
            if ending.search(following[0]) or ending.search("".join(following)):
                return cue
        cues = Cue.NONE
        for word in self._neighbours(range(at - 1, -1, -1), partner):
            cues |= self._cue(word)
        return cues

    def says_disk(self, at: int) -> bool:
        """Whether the nearest cue before the field is a word for a disk."""
        cues = map(self._cue, self._neighbours(range(at - 1, -1, -1), at))
        return next(filter(None, cues), None) is Cue.DISK

    def follows(self, at: int, cue: Cue) -> bool:
        return at > 0 and at - 1 not in self.varying and bool(self._cue(self.first[at - 1]) & cue)

    def aligned(self, one: int, other: int) -> tuple[Column, Column, Spellings]:
        """Two columns with each peg spelled one way, and the spellings that were changed.

        A name may run into the word beside it (`fromA`) or take an ending (`soldan`, `sola`).
        """
        columns, names = (
            (self.columns[one], self.columns[other]),
            (self.values[one], self.values[other]),
        )
        if names[0].isdisjoint(names[1]) and min(map(len, names)) > 1 and one not in self.numbers:
            for respell in (_without_affixes, _stems):
                first, second = map(respell, names)
                if not set(first.values()).isdisjoint(second.values()):
                    spelled = (first | second).__getitem__
                    left, right = (tuple(map(spelled, column)) for column in columns)
                    return left, right, tuple((first | second).items())
        return *columns, ()

    def _cue(self, word: str) -> Cue:
        """A lone letter such as the Spanish `a` may as well be a peg, until more rows show it."""
        return cue_of(word) if self.is_varied or not "a" <= word <= "z" or word[1:] else Cue.NONE

    def _neighbours(self, outwards: range, partner: int) -> list[str]:
        words = []
        for at in outwards[:CUE_REACH]:
            word = self.first[at]
            is_value = at in self.numbers or (
                is_letter(word) and not (word in CUES and self._cue(word))
            )
            is_prefix = is_letter(word) and at + 1 in self.numbers and outwards.step < 0  # `T1`
            if at == partner or at in self.varying or (is_value and not is_prefix):
                break
            words.append(word)
        return words

    def _is_article(self, at: int) -> bool:
        """A short word that only agrees with the name after it: `da esquerda`, `do meio`."""
        if at not in self.free or at + 1 not in self.free:
            return False
        pairs = set(zip(self.columns[at], self.columns[at + 1], strict=True))
        is_short = all(word.isalpha() and 1 < len(word) <= 3 for word in self.values[at])
        return (
            is_short
            and len(pairs) == len(self.values[at + 1])
            and self.values[at].isdisjoint(self.values[at + 1])
        )


def _steps(column: Column) -> list[int]:
    return [b - a for a, b in pairwise(map(int, column))]


def _is_counter(column: Column) -> bool:
    """Whether the column mostly counts up by one, or at least only ever goes one way."""
    if len(set(column)) < min(4, len(column)) or len(column) < 3:
        return False
    steps = _steps(column)
    return steps.count(1) >= 0.7 * len(steps) or min(steps) >= 0 or max(steps) <= 0


def _disk_rhythm(column: Column) -> float:
    """How nearly the commonest value comes back every other row, as the smallest disk does."""
    is_it = list(map(max(dict.fromkeys(column), key=column.count).__eq__, column))
    return float(sum(map(ne, is_it, is_it[1:])) / (len(column) - 1))


def _without_affixes(names: set[str]) -> dict[str, str]:
    if names <= PEG_NAMES:
        return {name: name for name in names}
    head = _shared_start(names)
    tail = _shared_start({name[head:][::-1] for name in names})
    return {name: name[head : len(name) - tail] or name for name in names}


def _shared_start(words: set[str]) -> int:
    return len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))))


def _stems(names: set[str]) -> dict[str, str]:
    stems = {name: name[:3] for name in names}
    return stems if len(set(stems.values())) == len(names) else {name: name for name in names}
