"""Weigh the evidence that two columns are a move's source and target."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

from hanoi_judge.reading.learning.columns import SHORT, Table
from hanoi_judge.reading.learning.disks import with_disk
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.naming.pegs import are_usual_names
from hanoi_judge.reading.text.tokens import ARROW_TAIL, cue_of, is_letter
from hanoi_judge.reading.text.vocabulary import (
    DIRECTED,
    PLAINLY_FROM,
    Cue,
)

MIN_FIT, MIN_LINKED_FIT = 0.6, 0.4


class PegPair:
    def __init__(self, table: Table, left: int, right: int, pegs: int) -> None:
        self.table, self.left, self.right, self.pegs = table, left, right, pegs
        self.both = left, right
        first, second, self.spellings = table.aligned(left, right)
        self.names = tuple(name for name, _ in Counter(first + second).most_common())
        self.usual = usual = set(self.names[:pegs])
        rows = zip(first, second, strict=True)
        self.fit = sum(a != b and a in usual and b in usual for a, b in rows) / table.size
        self.overlap = not set(first).isdisjoint(second)
        self.constants = sum(at not in table.varying for at in self.both) * table.is_varied
        self.gap = table.first[left + 1 : right]
        self.before, self.between = table.cues(left, right), table.cues(right, left)
        self.links = bool(self.before & DIRECTED) + bool(self.between & DIRECTED)

    @property
    def is_possible(self) -> bool:
        table = self.table
        if (self.left in table.numbers) != (self.right in table.numbers):
            return False
        if self.constants == 2:  # as when a program prints the same pegs whatever its arguments
            return self.links == 2 and all(len(name) == 1 for name in self.names)
        are_apart = table.is_varied and not self.overlap
        if are_apart and len(self.names) > self.pegs + (table.size < SHORT):
            return False  # whatever the words say, these are two different kinds of thing
        if self._lacks_a_peg():
            return False
        is_shared = not are_apart or (self.constants and are_usual_names(self.names, self.pegs))
        fits = is_shared and self.fit >= (MIN_LINKED_FIT if self.links else MIN_FIT)
        is_all_there_is = table.size < 3 and len(table.fields) <= 3 and table.are_alike(*self.both)
        return bool(fits) or self.links == 2 or is_all_there_is

    @cached_property
    def score(self) -> float:
        if self._thirds and not self.links:
            return 3 * self.fit  # of three bare pegs, no two are likelier than the others
        table, both = self.table, self.both
        is_triple = len(table.first) == len(table.numbers) == 3
        evidence = (
            (3, self.fit),
            (2, not table.is_varied and self._has_usual_names()),
            (1, self.links),
            (1, max((table.rhythm.get(at, 0) for at in self._rest), default=0)),  # a disk is left
            (1, self._stands_as_usual() and is_triple and table.is_rhythmic(0)),
            (0.8, bool(self.links) and both in pairwise(table.fields)),
            (0.5, self.overlap),
            (0.5, table.are_alike(*both) and is_letter(table.first[self.left])),
            (0.2, table.are_alike(*both) + self._stands_as_usual()),
            (-1, sum(at in table.counters or table.says_disk(at) for at in both)),
            (-1, table.size > 1 and table.values[self.right] == {"a"}),  # Spanish for `to`
            (-1.5, self.constants),
            (-2, any(table.follows(at, Cue.STEP | Cue.VIA) for at in both)),
            (-3, any(ARROW_TAIL in table.first[at - 1 : at] for at in both)),
            (-3, any(map(table.is_ruler, both))),
        )
        return sum(weight * amount for weight, amount in evidence)

    def template(self) -> Template:
        source, target = reversed(self.both) if self._runs_backwards() else self.both
        descends = any(map(self.table.descends, self._rest))
        template = Template(
            self.table.pattern(source, target),
            source=source,
            target=target,
            pegs=self.names,
            spellings=self.spellings,
            fit=self.fit,
            linked=bool(self.between & DIRECTED or self.before & Cue.FROM),
            is_call=self.constants == 2 or (bool(self._thirds) and (descends or not self.links)),
        )
        return with_disk(self.table, template, self._rest)

    @cached_property
    def _thirds(self) -> list[int]:
        """The fields that always name the peg which the move leaves alone."""
        table = self.table

        def is_third(at: int) -> bool:
            rows = zip(*(table.columns[column] for column in (at, *self.both)), strict=True)
            may_be_disk = table.says_disk(at) or (table.size < 3 and at in table.numbers)
            return not may_be_disk and all(len(self.usual.intersection(row)) == 3 for row in rows)

        return [at for at in table.fields if at not in self.both and is_third(at)]

    @cached_property
    def _rest(self) -> list[int]:
        return [at for at in self.table.fields if at not in (*self.both, *self._thirds)]

    def _lacks_a_peg(self) -> bool:
        """In `disk 1 from A`, what comes before `from` is the disk."""
        cues = [cue for cue in map(cue_of, self.gap) if cue & DIRECTED]
        is_disk = self.table.says_disk(self.left) and self.table.is_rhythmic(self.left)
        return cues[:1] == [Cue.FROM] and not self.before & DIRECTED and (is_disk or Cue.TO in cues)

    def _has_usual_names(self) -> bool:
        is_word = any(cue_of(name) is Cue.FROM and is_letter(name) for name in self.usual)
        is_named = are_usual_names(self.names, self.pegs, strictly=True)
        return len(self.usual) > 1 and is_named and not is_word

    def _stands_as_usual(self) -> bool:
        """The pegs come last in a row, or first if a position follows them."""
        fields = [at for at in self.table.fields if at not in self.table.counters[:1]]
        return list(self.both) == (fields[:2] if len(fields) > 4 else self.table.fields[-2:])

    def _runs_backwards(self) -> bool:
        """Whether the text names the target first. Only plain words or a left arrow can say so."""
        if self.between & Cue.TO or self.before & Cue.FROM:
            return False
        is_plain = self.before & Cue.TO or not PLAINLY_FROM.isdisjoint(self.gap)
        return bool(self.between & Cue.BACKWARDS or (self.between & Cue.FROM and is_plain))
