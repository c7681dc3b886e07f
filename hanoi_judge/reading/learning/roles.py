"""Work out which columns of a table are the pegs, the disk and the step.

Two columns that share a few values, and differ within a row, are pegs. A column with the same
value in every other row is a disk. One that counts up is a step counter.
"""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise
from operator import ne

from hanoi_judge.reading.learning.columns import MAX_FIELDS, SHORT, Row, Table
from hanoi_judge.reading.learning.disks import disk_and_destination
from hanoi_judge.reading.learning.pairs import PegPair
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.text.tokens import cue_of
from hanoi_judge.reading.text.vocabulary import LINKS, Cue

TIE = 0.05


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
    if sourceless := disk_and_destination(table, pegs):
        return sourceless
    pairs = (PegPair(table, *pair, pegs) for pair in combinations(table.fields, 2))
    ranked = sorted((pair for pair in pairs if pair.is_possible), key=lambda pair: -pair.score)
    if not ranked:
        return None
    best = ranked[0].template()
    if ranked[1:] and not best.linked and ranked[0].score - ranked[1].score < TIE:
        return replace(best, rival=ranked[1].template())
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
    cues = Counter(cue_of(word) for word in table.first if word[1:])
    is_long = len(table.fields) == MAX_FIELDS or min(cues[Cue.FROM], cues[Cue.TO]) > 2
    if is_long and table.size < 3:
        return True
    fields = table.varying if table.is_varied and table.size >= SHORT else table.fields
    pairs = [
        (one, other)
        for one, other in pairwise(fields if len(fields) > 3 else [])
        if table.are_alike(one, other) and table.columns[one] != table.columns[other]
    ]
    linked = [
        (one, other)
        for one, other in pairs
        if any(cue_of(word) & LINKS for word in table.first[one + 1 : other] if word != "a")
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
