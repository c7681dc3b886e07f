"""Work out what the fields of a template are, from how their values run.

Two columns that share a few values, and differ within a row, are pegs. A column that returns to
its first value every other row is a disk. One that counts up is a step counter.
"""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, pairwise
from operator import ne

from hanoi_judge.reading.tokens import cue_of, is_letter, is_number
from hanoi_judge.reading.vocabulary import (
    CUES,
    DIRECTIONS,
    DISK_WORDS,
    DISKS_WORDS,
    PEG_NAMES,
    POSTPOSITIONS,
    SIZES,
    Cue,
)

MAX_FIELDS = 12
CUE_REACH = 4
MIN_FIT = 0.6

Row = tuple[str, ...]
Column = tuple[str, ...]

_DIRECTED = Cue.FROM | Cue.TO | Cue.BACKWARDS


@dataclass(frozen=True)
class Template:
    """A wording, and which of its tokens say what."""

    pattern: tuple[str | None, ...]  # None stands for any token
    target: int
    source: int | None = None
    disk: int | None = None
    step: int | None = None
    pegs: tuple[str, ...] = ()  # the names seen, commonest first
    spellings: tuple[tuple[str, str], ...] = ()  # of names that take an ending or run into a word
    numbers_disks: bool = True  # or else gives them letters or words
    fit: float = 1.0
    linked: bool = False  # a word or arrow says which way the move goes
    is_call: bool = False  # reads like a call of the recursive function, not like one move
    rival: "Template | None" = None

    @property
    def fixed_words(self) -> list[str]:
        return [word for word in self.pattern if word]

    def __str__(self) -> str:
        fields = {self.step: "step", self.disk: "disk", self.source: "from", self.target: "to"}
        words = enumerate(self.pattern)
        return " ".join(f"{{{fields[at]}}}" if at in fields else word or "{}" for at, word in words)


@lru_cache(maxsize=1024)
def learn_template(
    rows: tuple[Row, ...], fields: Row, pegs: int, numbered: bool
) -> Template | None:
    """The template of some alike rows. `fields` is their shape, empty where a field may be.

    `numbered` says that the trace as a whole numbers its moves, which a few rows cannot show.
    """
    table = _Table(rows, [at for at, word in enumerate(fields) if not word], pegs, numbered)
    return table.disk_and_destination() or table.source_and_target()


class _Table:
    def __init__(self, rows: Sequence[Row], fields: list[int], pegs: int, numbered: bool) -> None:
        self.first, self.size, self.pegs = rows[0], len(rows), pegs
        self.columns: list[Column] = list(zip(*rows, strict=True))
        self.varying = [at for at in fields if len(set(self.columns[at])) > 1]
        self.is_varied = len(set(rows)) > 2
        self.fields = fields[:MAX_FIELDS]
        self.numbers = [at for at in fields if _is_numeric(self.columns[at])]
        self.counters = [at for at in self.numbers if _is_counter(self.columns[at])]
        if numbered and len(fields) > 2 and self.numbers and not self.says_disk(self.numbers[0]):
            self.counters.insert(0, self.numbers[0])
            self.fields = [at for at in self.fields if at != self.numbers[0]]
        self.rhythm = {at: _disk_rhythm(self.columns[at]) for at in self.varying}

    def source_and_target(self) -> Template | None:
        readings = sorted(self._pairs(), key=lambda reading: -reading[0])
        if not readings:
            return None
        (score, best), *others = readings
        if others and not best.linked and score - others[0][0] < 0.05:
            return replace(best, rival=others[0][1])
        return best

    def _pairs(self) -> Iterator[tuple[float, Template]]:
        for one, other in combinations(self.fields, 2):
            constants = (one not in self.varying) + (other not in self.varying)
            if (one in self.numbers) != (other in self.numbers):
                continue
            if self.is_varied and constants == 2:
                continue
            first, second, spellings = _aligned(self.columns[one], self.columns[other])
            names = [name for name, _ in Counter(first + second).most_common()]
            usual = set(names[: self.pegs])
            fitting = [
                a != b and a in usual and b in usual for a, b in zip(first, second, strict=True)
            ]
            fit, overlap = sum(fitting) / self.size, not set(first).isdisjoint(second)
            before, between = self.cues(one, other), self.cues(other, one)
            links = bool(before & _DIRECTED) + bool(between & _DIRECTED)
            is_shared = overlap or (links and not self.is_varied) or self.size < 3
            if not (links == 2 or (is_shared and fit >= (0.4 if links else MIN_FIT))):
                continue
            rest = [at for at in self.fields if at not in (one, other)]
            score = (
                3 * fit
                + links
                + 0.5 * overlap
                + max((self.rhythm.get(at, 0) for at in rest), default=0)
                + 0.2 * (self._is_alike(one, other) + (self.fields[-2:] == [one, other]))
                + 0.5 * self._is_alike(one, other) * is_letter(self.first[one])
                - 1.5 * constants * self.is_varied
                - sum(at in self.counters or self.says_disk(at) for at in (one, other))
                - 2 * (self._says(one, Cue.VIA) or self._says(other, Cue.VIA))
            )
            thirds = [at for at in rest if self._is_third_peg(at, one, other, usual)]
            backwards = _runs_backwards(before, between, self.first[other - 1])
            source, target = (other, one) if backwards else (one, other)
            template = Template(
                self._pattern(one, other),
                target,
                source,
                pegs=tuple(names),
                spellings=spellings,
                fit=fit,
                linked=bool(between & _DIRECTED or before & Cue.FROM),
                is_call=bool(thirds) and not links,
            )
            if thirds and not links:
                score = 3 * fit  # no order of three pegs is more usual than another
            if not self._holds_second_move(rest, usual):
                yield score, self._with_disk(template, [at for at in rest if at not in thirds])

    def disk_and_destination(self) -> Template | None:
        """Rows such as `1 left` or `disk 2 to C`, which leave the source unsaid."""
        fields = [at for at in self.varying if at not in self.counters]
        if len(fields) != 2:
            return None
        for disk, target in (fields, fields[::-1]):
            disks, targets = self.columns[disk], self.columns[target]
            names = tuple(name for name, _ in Counter(targets).most_common())
            if len(names) > self.pegs + 1 or not all(is_number(d) or is_letter(d) for d in disks):
                continue
            if self.cues(target, disk) & Cue.FROM or self.cues(disk, target) & _DIRECTED:
                continue
            if self._is_alike(disk, target):
                pair_fit = sum(map(ne, disks, targets)) / self.size
                is_disk = self.rhythm[disk] > 0.8 and (self.says_disk(disk) or pair_fit < 0.75)
            else:
                is_disk = self.rhythm[disk] > 0.6 or self.says_disk(disk)
                is_disk |= DIRECTIONS.keys() >= set(names)
            if is_disk:
                step = next(iter(self.counters), None)
                linked = bool(self.cues(target, disk) & Cue.TO)
                template = Template(self._pattern(), target, None, disk, step, names, linked=linked)
                return replace(template, numbers_disks=disk in self.numbers)
        return None

    def _with_disk(self, template: Template, rest: list[int]) -> Template:
        """Find the disk among the fields that are not pegs."""
        fields = [at for at in rest if self._may_name_disks(at)]
        said = [at for at in fields if self.says_disk(at)]
        unsaid = [at for at in fields if at not in self.counters and not self._says(at, Cue.STEP)]
        varying = [at for at in unsaid if at in self.varying]
        rhythmic = [at for at in varying if self.rhythm[at] >= 0.75]
        # A stated disk that only counts up is a step counter if a true disk stands beside it.
        choices = [at for at in said if not (rhythmic and at in self.counters)] or rhythmic
        if not choices and len(varying or unsaid) == 1:
            choices = varying or unsaid
        disk = next(iter(choices), None)
        step = next(
            (
                at
                for at in self.counters
                if at != disk and at not in (template.source, template.target)
            ),
            None,
        )
        unnamed = replace(template, step=step)
        if disk is None:
            return unnamed
        pattern = tuple(None if at == disk else word for at, word in enumerate(template.pattern))
        follower = self.first[disk + 1 : disk + 2]
        if not said and disk not in self.varying and not DISK_WORDS.isdisjoint(follower):
            return unnamed  # "move 1 disk" counts disks and names none
        is_call = template.is_call or not DISKS_WORDS.isdisjoint(follower)
        is_call |= self.is_varied and self.rhythm.get(disk, 1) < 0.6 and not said
        # A number that never changes may name a disk or be part of the wording.
        rival = unnamed if not said and disk not in self.varying and self.is_varied else None
        named = replace(unnamed, pattern=pattern, disk=disk, numbers_disks=disk in self.numbers)
        return replace(named, is_call=is_call, rival=rival)

    def _may_name_disks(self, at: int) -> bool:
        values = set(self.columns[at])
        if at in self.numbers:
            return len(values) <= 64 or self.says_disk(at)
        if at not in self.varying:
            return self.says_disk(at) and is_letter(self.first[at]) and self.first[at] not in CUES
        is_series = all(map(is_letter, values)) or values <= set(SIZES) or len(values) > 2
        return is_series and (self.rhythm[at] >= 0.75 or self.says_disk(at))

    def _is_third_peg(self, at: int, one: int, other: int, usual: set[str]) -> bool:
        rows = zip(self.columns[at], self.columns[one], self.columns[other], strict=True)
        is_peg_like = self.size > 2 or at not in self.numbers
        return is_peg_like and all(len(usual.intersection(row)) == 3 for row in rows)

    def _holds_second_move(self, rest: list[int], usual: set[str]) -> bool:
        """Whether two more fields are pegs too, as when a row holds several moves."""
        pegs = [at for at in rest if usual.issuperset(self.columns[at])]
        if self.is_varied:
            pegs = [at for at in pegs if at in self.varying and self.rhythm[at] < 0.75]
        # Numbers after a worded move are more likely the disks of a position.
        is_bare = len(self.fields) == len(self.first) or len(self.first) > 2 * MAX_FIELDS
        return any(
            all(map(ne, self.columns[one], self.columns[other]))
            and (
                is_bare
                or self.cues(other, one) & _DIRECTED
                or (self.is_varied
                and one not in self.numbers)
            )
            for one, other in pairwise(pegs)
        )

    def cues(self, at: int, partner: int) -> Cue:
        """The cues between a field and the fields on either side of it."""
        cues = Cue.NONE
        for word in self._neighbours(range(at - 1, -1, -1), partner):
            cues |= cue_of(word)
        following = self._neighbours(range(at + 1, len(self.first)), partner)
        for cue, ending in POSTPOSITIONS.items():
            if following and (ending.search(following[0]) or ending.search("".join(following))):
                return cue
        return cues

    def _neighbours(self, outwards: range, partner: int) -> list[str]:
        words = []
        for at in outwards[:CUE_REACH]:
            word = self.first[at]
            is_value = at in self.numbers or (is_letter(word) and word not in CUES)
            if at == partner or at in self.varying or is_value:
                break
            words.append(word)
        return words

    def says_disk(self, at: int) -> bool:
        """Whether the nearest cue before the field is a word for a disk."""
        cues = map(cue_of, self._neighbours(range(at - 1, -1, -1), at))
        return next(filter(None, cues), None) is Cue.DISK

    def _says(self, at: int, cue: Cue) -> bool:
        return at > 0 and at - 1 not in self.varying and cue_of(self.first[at - 1]) is cue

    def _is_alike(self, one: int, other: int) -> bool:
        return _kind(self.first[one]) == _kind(self.first[other])

    def _pattern(self, *roles: int) -> tuple[str | None, ...]:
        free = {*self.varying, *self.numbers, *roles}
        return tuple(None if at in free else word for at, word in enumerate(self.first))


def _runs_backwards(before: Cue, between: Cue, last_word: str) -> bool:
    """Whether the text names the target first. Only plain words or a left arrow can say so."""
    if between & Cue.TO or before & Cue.FROM:
        return False
    says_from = between & Cue.FROM and (before & Cue.TO or last_word == "from")
    return bool(between & Cue.BACKWARDS or says_from)


def _kind(word: str) -> tuple[bool, bool]:
    return is_number(word), is_letter(word)


def _is_numeric(column: Column) -> bool:
    return all(map(is_number, set(column)))


def _is_counter(column: Column) -> bool:
    """Whether the column mostly counts up by one, or at least only ever goes one way."""
    if len(set(column)) < min(4, len(column)) or len(column) < 3:
        return False
    steps = [b - a for a, b in pairwise(map(int, column))]
    return steps.count(1) >= 0.7 * len(steps) or min(steps) >= 0 or max(steps) <= 0


def _disk_rhythm(column: Column) -> float:
    """How nearly the first value comes back every other row, as the smallest disk does."""
    is_first = [value == column[0] for value in column]
    return sum(map(ne, is_first, is_first[1:])) / (len(column) - 1)


def _aligned(one: Column, other: Column) -> tuple[Column, Column, tuple[tuple[str, str], ...]]:
    """Two columns of words with each peg spelled one way, and the spellings that were changed.

    A name may run into the word beside it (`fromA`) or take a case ending (`soldan`, `sola`).
    """
    names = [set(one), set(other)]
    if names[0] & names[1] or min(map(len, names)) < 2 or is_number(one[0]):
        return one, other, ()
    for respell in (_without_affixes, _stems):
        first, second = map(respell, names)
        if set(first.values()) & set(second.values()):
            changed = tuple((first | second).items())
            return (
                tuple(map(first.__getitem__, one)),
                tuple(map(second.__getitem__, other)),
                changed,
            )
    return one, other, ()


def _without_affixes(names: set[str]) -> dict[str, str]:
    if names <= PEG_NAMES:
        return {name: name for name in names}
    head = len(os.path.commonprefix(list(names)))  # noqa: RUF071
    tail = len(os.path.commonprefix([name[head:][::-1] for name in names]))  # noqa: RUF071
    return {name: name[head : len(name) - tail] or name for name in names}


def _stems(names: set[str]) -> dict[str, str]:
    stems = {name: name[:3] for name in names}
    return stems if len(set(stems.values())) == len(names) else {name: name for name in names}
