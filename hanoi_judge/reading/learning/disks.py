"""Find the column that names the disk."""

from collections import Counter
from dataclasses import replace
from operator import ne

from hanoi_judge.reading.learning.columns import SHORT, Table
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.text.tokens import cue_of, is_letter, is_number
from hanoi_judge.reading.text.vocabulary import (
    DIRECTED,
    DIRECTIONS,
    DISK_WORDS,
    DISKS_WORDS,
    SIZES,
    Cue,
)


def with_disk(table: Table, template: Template, rest: list[int]) -> Template:
    """Find the disk and the step among the fields that are not pegs."""
    fields = [at for at in rest if _may_name_disks(table, at)]
    said = [at for at in fields if table.says_disk(at)]
    unsaid = [
        at
        for at in fields
        if at not in table.counters and not table.follows(at, Cue.STEP | Cue.VIA)
    ]
    if len(unsaid) > 1:  # with few rows to choose by, the disk is the one that starts at 1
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


def _names_disks(table: Table, disk: int, target: int) -> bool:
    """Whether, of two columns, one is a disk and not the other's fellow peg."""
    rhythm, is_said = table.rhythm.get(disk), table.says_disk(disk)
    if rhythm is None:
        return is_said and bool(table.cues(target, disk) & Cue.TO)
    if table.are_alike(disk, target):
        # Two pegs always differ, while disk 1 soon goes to peg 1.
        differ = sum(map(ne, table.columns[disk], table.columns[target])) / table.size
        is_shown = differ < 0.75 and table.size >= SHORT
        return rhythm > 0.8 and (is_shown or (is_said and (differ < 1 or table.size < 5)))
    if disk not in table.numbers and target in table.numbers and table.size < SHORT:
        return False
    is_direction = DIRECTIONS.keys() >= table.values[target]
    return is_said or is_direction or rhythm > (0.6 if disk in table.numbers else 0.8)


def disk_and_destination(table: Table, pegs: int) -> Template | None:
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
        if cues & DIRECTED == Cue.FROM or table.cues(disk, target) & DIRECTED:
            continue
        if any(_is_constant_peg(table, at, target) for at in table.fields if at != disk):
            continue
        if _names_disks(table, disk, target):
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
