"""Work out which columns of a table are the pegs, the disk and the step.

Two columns that share a few values, and differ within a row, are pegs. A column with the same
value in every other row is a disk. One that counts up is a step counter.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from operator import ne

from hanoi_judge.reading.learning.columns import Row, Spellings, Table
from hanoi_judge.reading.naming.pegs import are_usual_names
from hanoi_judge.reading.text.tokens import cue_of, is_letter, is_number
from hanoi_judge.reading.text.vocabulary import (
    DIRECTIONS,
    DISK_WORDS,
    DISKS_WORDS,
    PLAINLY_FROM,
    SIZES,
    Cue,
)

MIN_FIT, MIN_LINKED_FIT = 0.6, 0.4
TIE = 0.05
SHORT = 7  # fewer rows than a solution for three disks has

_LINKS = Cue.TO | Cue.BACKWARDS
_ASIDE = Cue.STEP | Cue.VIA
_DIRECTED = Cue.FROM | _LINKS


@dataclass(frozen=True)
class Template:
    """A wording, and which of its tokens say what."""

    pattern: tuple[str | None, ...]  # None stands for any token
    target: int
    source: int | None = None
    disk: int | None = None
    step: int | None = None
    pegs: tuple[str, ...] = ()  # the names seen, commonest first
    spellings: Spellings = ()
    numbers_disks: bool = True  # or else gives them letters or words
    fit: float = 1.0  # the share of rows that go between two of the usual pegs
    linked: bool = False  # a word or arrow says which way the move goes
    is_call: bool = False  # reads like a call of the recursive function, not like one move
    rival: "Template | None" = None  # as good a reading of the same rows

    @cached_property
    def fixed_words(self) -> list[str]:
        return [word for word in self.pattern if word]

    @property
    def has_unknown_link(self) -> bool:
        between = () if self.source is None else self.pattern[self.source : self.target]
        return any(between) and not self.linked

    @property
    def last_field(self) -> int:
        return max(at or 0 for at in (self.step, self.disk, self.source, self.target))

    def __str__(self) -> str:
        fields = {self.step: "step", self.disk: "disk", self.source: "from", self.target: "to"}
        words = enumerate(self.pattern)
        return " ".join(f"{{{fields[at]}}}" if at in fields else word or "{}" for at, word in words)


@lru_cache(maxsize=1024)
def learn_template(
    rows: tuple[Row, ...], fields: tuple[int, ...], pegs: int, numbered: bool
) -> Template | None:
    """`numbered` says that the trace as a whole numbers its moves, which a few rows cannot show."""
    table = Table(rows, list(fields), numbered)
    if _holds_several_moves(table):
        return None
    if _is_plain_triples(table, pegs):
        names = tuple(dict(Counter(table.columns[1] + table.columns[2]).most_common()))
        return Template((None, None, None), disk=0, source=1, target=2, pegs=names)
    if sourceless := _disk_and_destination(table, pegs):
        return sourceless
    readings = sorted(_peg_pairs(table, pegs), key=lambda reading: -reading[0])
    if not readings:
        return None
    (score, best), *others = readings
    if others and not best.linked and score - others[0][0] < TIE:
        return replace(best, rival=others[0][1])
    return best


def _is_plain_triples(table: Table, pegs: int) -> bool:
    """Three bare numbers are disk, from and to, unless the rows show otherwise.

    They hardly can if they are few, or if there are more pegs, where disks have no rhythm.
    """
    if not len(table.first) == len(table.numbers) == 3 or table.is_numbered:
        return False
    first, middle, last = table.columns
    could_be_pegs = all(map(ne, first, middle)) and not set(first).isdisjoint(middle)
    has_rhythm = table.rhythm.get(2, 0) > table.rhythm.get(0, 0) + 0.15
    is_disk_last = (
        could_be_pegs and last[0] == "1" and (has_rhythm or not all(map(ne, middle, last)))
    )
    return (table.size < SHORT or pegs > 3) and not (table.size > 2 and is_disk_last)


def _holds_several_moves(table: Table) -> bool:
    """Whether two separate pairs of neighbouring fields each look like a move."""
    fields = table.varying if table.is_varied and table.size >= SHORT else table.fields
    pairs = [
        (one, other)
        for one, other in pairwise(fields if len(fields) > 3 else [])
        if table.are_alike(one, other) and table.columns[one] != table.columns[other]
    ]
    linked = [
        (one, other)
        for one, other in pairs
        if any(cue_of(word) & _LINKS for word in table.first[one + 1 : other] if word != "a")
    ]
    # Unless they are linked, a step or a disk is no part of a pair.
    bare = [
        pair
        for pair in pairs
        if pair[0] not in table.numbers
        or len(fields) > 5
        or not any(at in table.counters or table.is_rhythmic(at) for at in pair)
    ]
    moves = linked if linked or table.is_numbered else bare
    return bool(moves) and moves[0][1] < moves[-1][0]


def _peg_pairs(table: Table, pegs: int) -> Iterator[tuple[float, Template]]:
    """Each two columns that could be the pegs, with a score for how much speaks for them."""
    for pair in combinations(table.fields, 2):
        one, other = pair
        constants = sum(at not in table.varying for at in pair) if table.is_varied else 0
        if constants == 2 or (one in table.numbers) != (other in table.numbers):
            continue
        first, second, spellings = table.aligned(one, other)
        names = tuple(name for name, _ in Counter(first + second).most_common())
        usual = set(names[:pegs])
        fitting = (a != b and a in usual and b in usual for a, b in zip(first, second, strict=True))
        fit, overlap = sum(fitting) / table.size, not set(first).isdisjoint(second)
        before, between = table.cues(one, other), table.cues(other, one)
        links = bool(before & _DIRECTED) + bool(between & _DIRECTED)
        is_shared = overlap or not table.is_varied or (constants and are_usual_names(names, pegs))
        is_all_there_is = table.size < 3 and len(table.fields) <= 3 and table.are_alike(*pair)
        is_fit = is_shared and fit >= (MIN_LINKED_FIT if links else MIN_FIT)
        if not (links == 2 or is_fit or is_all_there_is):
            continue
        backwards = _runs_backwards(before, between, table.first[one + 1 : other])
        if not overlap and table.is_varied and len(names) > pegs + (table.size < SHORT):
            continue  # whatever the words say, these are two different kinds of thing
        gap = [cue for cue in map(cue_of, table.first[one + 1 : other]) if cue & _DIRECTED]
        is_disk = table.says_disk(one) and table.is_rhythmic(one)
        if gap[:1] == [Cue.FROM] and not before & _DIRECTED and (is_disk or Cue.TO in gap):
            continue  # what comes before `from` is the disk, and one peg is missing

        rest = [at for at in table.fields if at not in pair]
        thirds = [at for at in rest if _is_third_peg(table, (at, *pair), usual)]
        rest = [at for at in rest if at not in thirds]
        score = 3 * fit
        if links or not thirds:  # of three bare pegs, no two are likelier than the others
            score += links + 0.5 * overlap + max([table.rhythm.get(at, 0) for at in rest] or [0])
            score += _convention(table, pair)
            score += 0.8 * (bool(links) and (one, other) in pairwise(table.fields))
            score += table.are_alike(one, other) * (0.7 if is_letter(table.first[one]) else 0.2)
            if not table.is_varied:  # too few rows to show a pattern, so the names must
                is_word = any(cue_of(name) is Cue.FROM and is_letter(name) for name in usual)
                is_named = are_usual_names(names, pegs, strictly=True) and not is_word
                score += 2 * (len(usual) > 1 and is_named)
            score -= sum(at in table.counters or table.says_disk(at) for at in pair)
            score -= table.size > 1 and any(table.values[at] == {"a"} for at in pair[1:])  # `to`
            score -= 3 * any(map(table.is_ruler, pair))
            score -= 1.5 * constants + 2 * any(table.follows(at, _ASIDE) for at in pair)
        if backwards:
            one, other = other, one
        template = Template(
            table.pattern(one, other),
            source=one,
            target=other,
            pegs=names,
            spellings=spellings,
            fit=fit,
            linked=bool(between & _DIRECTED or before & Cue.FROM),
            is_call=bool(thirds) and (not links or any(map(table.descends, rest))),
        )
        yield score, _with_disk(table, template, rest)


def _convention(table: Table, pair: tuple[int, int]) -> float:
    """What speaks for a pair's place in the row: last, or first if a position follows it."""
    fields = [at for at in table.fields if at not in table.counters[:1]]
    if list(pair) != (fields[:2] if len(fields) > 4 else table.fields[-2:]):
        return 0
    return 1.2 if len(table.first) == len(table.numbers) == 3 and table.is_rhythmic(0) else 0.2


def _is_third_peg(table: Table, columns: tuple[int, ...], usual: set[str]) -> bool:
    rows = zip(*(table.columns[at] for at in columns), strict=True)
    is_peg_like = table.size > 2 or columns[0] not in table.numbers
    is_peg_like = is_peg_like and not table.says_disk(columns[0])
    return is_peg_like and all(len(usual.intersection(row)) == 3 for row in rows)


def _runs_backwards(before: Cue, between: Cue, gap: Row) -> bool:
    """Whether the text names the target first. Only plain words or a left arrow can say so."""
    if between & Cue.TO or before & Cue.FROM:
        return False
    says_from = between & Cue.FROM and (before & Cue.TO or not PLAINLY_FROM.isdisjoint(gap))
    return bool(between & Cue.BACKWARDS or says_from)


def _with_disk(table: Table, template: Template, rest: list[int]) -> Template:
    """Find the disk and the step among the fields that are not pegs."""
    fields = [at for at in rest if _may_name_disks(table, at)]
    said = [at for at in fields if table.says_disk(at)]
    unsaid = [at for at in fields if at not in table.counters and not table.follows(at, _ASIDE)]
    if len(unsaid) > 1:  # a guess from so little must start at the smallest
        unsaid = [at for at in unsaid if table.is_varied or table.first[at] == "1"]
    if len(set(unsaid) & set(table.varying)) > 2:  # a position may follow the move
        unsaid = [at for at in unsaid if at < template.target]
    rhythmic = list(filter(table.is_rhythmic, unsaid))
    left = [at for at in unsaid if at in table.varying] or unsaid
    # A stated disk that only counts up is a step counter if a true disk stands beside it.
    choices = [at for at in said if not (rhythmic and at in table.counters)] or rhythmic
    disk = next(iter(choices or left * (len(left) == 1)), None)
    counters = [*table.counters, *filter(table.opens_count, rest[:1])]
    steps = (at for at in counters if at not in (disk, template.source, template.target))
    unnamed = replace(template, step=next(steps, None))
    if disk is None:
        return unnamed
    follower = table.first[disk + 1 : disk + 2]
    is_constant = not said and disk not in table.varying
    if is_constant and (
        (table.first[disk] == "0" and table.is_varied) or not DISK_WORDS.isdisjoint(follower)
    ):
        return unnamed  # "move 1 disk" counts disks and names none
    counts_down = table.is_varied and not said and table.rhythm.get(disk, 1) < 0.6
    return replace(
        unnamed,
        pattern=table.pattern(template.source, template.target, disk),
        disk=disk,
        numbers_disks=disk in table.numbers,
        is_call=template.is_call or counts_down or not DISKS_WORDS.isdisjoint(follower),
        # A number that never changes may name a disk or be part of the wording.
        rival=unnamed if is_constant and table.is_varied else None,
    )


def _may_name_disks(table: Table, at: int) -> bool:
    values = table.values[at]
    if at in table.numbers:
        return True
    if at not in table.varying:
        return (
            table.size == 1
            and table.says_disk(at)
            and "b" <= table.first[at] <= "h"
            and is_letter(table.first[at])
        )
    is_series = all(map(is_letter, values)) or values <= set(SIZES) or len(values) > 2
    return is_series and (table.is_rhythmic(at) or table.says_disk(at))


def _is_constant_peg(table: Table, at: int, other: int) -> bool:
    """A buggy program may name the same source, or the same target, in every move."""
    between = [field for field in table.fields if min(at, other) < field < max(at, other)]
    is_beside = all(map(table.is_rhythmic, between))  # at most the disk stands between
    is_beside |= table.follows(at, Cue.FROM)
    if at in table.varying or not (is_beside and table.are_alike(at, other)):
        return False
    # Among other words, and with no other link, a lone `a` is the Spanish for `to`.
    is_link = at + 1 == other and bool(cue_of(table.first[at]) & Cue.TO)
    return not (is_link and any(word.isalpha() and word[1:] for word in table.first))


def _disk_and_destination(table: Table, pegs: int) -> Template | None:
    """Rows such as `1 left` or `disk 2 to C`, which leave the source unsaid."""
    fields = [at for at in table.fields if at in table.varying and at not in table.counters]
    if len(fields) == 1 and table.is_varied:  # the base case may have a wording of its own
        fields += [at for at in table.fields if table.values[at] == {"1"}]
    if len(fields) != 2 or table.size < 3:
        return None
    for disk, target in (fields, fields[::-1]):
        disks, targets = table.columns[disk], table.columns[target]
        names = tuple(name for name, _ in Counter(targets).most_common())
        cues = table.cues(target, disk)
        if not 1 < len(names) <= pegs + 1 or not all(is_number(d) or is_letter(d) for d in disks):
            continue
        if cues & _DIRECTED == Cue.FROM or table.cues(disk, target) & _DIRECTED:
            continue
        if any(_is_constant_peg(table, at, target) for at in table.fields if at != disk):
            continue
        if disk not in table.numbers and table.size < SHORT and target in table.numbers:
            continue
        rhythm, is_said = table.rhythm.get(disk), table.says_disk(disk)
        if rhythm is None:
            is_disk = is_said and bool(cues & Cue.TO)
        elif table.are_alike(disk, target):
            pair_fit = sum(map(ne, disks, targets)) / table.size
            is_disk = rhythm > 0.8 and (
                (is_said and (pair_fit < 1 or table.size < 5))
                or (pair_fit < 0.75 and table.size >= SHORT)
            )
        else:
            is_disk = rhythm > (0.6 if disk in table.numbers else 0.8) or is_said
            is_disk |= DIRECTIONS.keys() >= set(names)
        if is_disk:
            return Template(
                table.pattern(),
                target,
                disk=disk,
                step=next(iter(table.counters), None),
                pegs=names,
                numbers_disks=disk in table.numbers,
                linked=bool(cues & Cue.TO),
            )
    return None
