"""Find the wordings that a text repeats, and choose those that state its moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from operator import ne

from hanoi_judge.puzzle.moves import NO_SUCH_PEG, is_solution_length
from hanoi_judge.reading.learning.columns import Row
from hanoi_judge.reading.learning.roles import learn_template
from hanoi_judge.reading.learning.shapes import NAME, NUMBER, Sample, field_words_of, shape_of
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.naming.pegs import are_usual_names, natural_positions
from hanoi_judge.reading.text.tokens import is_arrow, is_number
from hanoi_judge.reading.text.vocabulary import PLAIN_WORDS, WHOLE_WORDS

MAX_ROWS = 32
MAX_COMPARED = 200
MAX_ROW_WORDS = 80


@dataclass
class _Group:
    """The sampled rows of one shape."""

    shape: Row
    rows: list[Row] = field(default_factory=list)
    at: list[int] = field(default_factory=list)

    def overlaps(self, other: "_Group") -> bool:
        return self.at[0] < other.at[-1] and other.at[0] < self.at[-1]

    def alternates_with(self, other: "_Group") -> bool:
        is_own = list(map(set(self.at).__contains__, sorted(self.at + other.at)))
        return other.at[0] < self.at[0] and sum(map(ne, is_own, is_own[1:])) > 0.7 * len(is_own)


@dataclass(frozen=True)
class Wordings:
    """What a sample of the text has taught."""

    templates: tuple[Template, ...]  # the main one first
    doubtful: tuple[Template, ...]  # either more moves or debugging output
    peg_names: frozenset[str]
    field_words: frozenset[str]
    noise: frozenset[Row]  # shapes that recur and are not moves
    numbered: bool
    drawn: bool  # rows of bare numbers stand among the moves

    def rival_templates(self) -> tuple[Template, ...]:
        """The templates of another reading that the text allows, if there is one."""
        main, *others = self.templates
        if self.doubtful:
            return self.templates + self.doubtful
        return (main.rival,) if main.rival and not others else ()


def learn_wordings(sample: Sample, pegs: int, names: frozenset[str]) -> Wordings | None:
    """Learn from the rows of the first pieces, in order. `names` are known to be pegs."""
    field_words = names | field_words_of(sample.rows, names)
    groups = _groups(sample, field_words)
    size = sum(len(group.at) for group in groups)
    numbered = len(groups) > 1 and _is_numbered(sample.in_order(MAX_ROWS), field_words)
    candidates = [
        (group, template)
        for group in groups[:MAX_COMPARED]
        if len(group.at) > 1 or size <= 3 or is_plain(group.rows[0])
        if (template := template_of(group.rows[:MAX_ROWS], group.shape, pegs, numbered))
        if len(group.at) > 1 or _can_stand_alone(group, template, pegs, size)
    ]
    if not candidates:
        return None
    candidates.sort(key=lambda candidate: -_weight(*candidate))
    (main_group, main), *others = candidates

    peg_names = _peg_names([template for _, template in candidates], pegs) | names
    drawn = _is_drawn(groups, main_group)
    if drawn and not main.linked and is_number(main.pegs[0]):
        return None  # these rows cannot be told from the rest of the drawing
    templates, doubtful = [main], []
    noise = {group.shape for group in groups if len(group.at) > 2} - {
        g.shape for g, _ in candidates
    }
    for group, template in others:
        if len(group.at) == 1 or _is_prompted(template, main):
            continue
        verdict = _states_moves(group, template, main_group, main, peg_names, drawn)
        if verdict is None:
            doubtful.append(template)
        elif verdict:
            templates.append(template)
        elif not is_plain(group.rows[0], main) or len(group.at) > max(2, 0.8 * len(main_group.at)):
            noise.add(group.shape)
    return Wordings(
        tuple(templates), tuple(doubtful), peg_names, field_words, frozenset(noise), numbered, drawn
    )


def _groups(sample: Sample, field_words: frozenset[str]) -> list[_Group]:
    """The sample's rows by shape, the commonest shape first."""
    shapes = [shape_of(row, field_words) for row in sample.rows]
    if len(set(shapes)) == 1:
        return [_Group(shapes[0], sample.in_order(), list(range(len(sample.order))))]
    groups = {shape: _Group(shape) for shape in shapes}
    homes = list(map(groups.__getitem__, shapes))
    for at, symbol in enumerate(sample.order):
        homes[symbol].rows.append(sample.rows[symbol])
        homes[symbol].at.append(at)
    return sorted((g for g in groups.values() if g.shape), key=lambda group: -len(group.at))


def template_of(rows: Sequence[Row], shape: Row, pegs: int, numbered: bool) -> Template | None:
    fields = tuple(at for at, word in enumerate(shape) if word in (NUMBER, NAME))
    if len(fields) < 2 or len(shape) > MAX_ROW_WORDS:
        return None
    return learn_template(tuple(rows), fields, pegs, numbered)


def is_plain(row: Row, template: Template | None = None) -> bool:
    """Whether the row holds nothing but values and the everyday words of a move."""
    known = {NUMBER, NAME, *_own_words(template)}
    return all(word in known or word in PLAIN_WORDS or is_arrow(word) for word in shape_of(row))


def speaks_of_whole(row: Row, template: Template | None = None) -> bool:
    return not WHOLE_WORDS.isdisjoint(set(row) - _own_words(template))


def _own_words(template: Template | None) -> set[str]:
    return {*template.fixed_words, *template.pegs} if template else set()


def _is_numbered(sample: Sequence[Row], field_words: frozenset[str]) -> bool:
    shapes = ((row, shape_of(row, field_words)) for row in sample)
    firsts = [
        int(row[shape.index(NUMBER)])
        for row, shape in shapes
        if NUMBER in shape and shape.count(NUMBER) + shape.count(NAME) > 2
    ]
    return len(firsts) > 2 and sum(b - a == 1 for a, b in pairwise(firsts)) > 0.7 * (
        len(firsts) - 1
    )


def _can_stand_alone(group: _Group, template: Template, pegs: int, sample_size: int) -> bool:
    """A row with no twin must look like a move all by itself."""
    (row,) = group.rows
    if speaks_of_whole(row) or not are_usual_names(template.pegs, pegs):
        return False
    if template.linked:
        return is_plain(row) or len(row) <= 12
    positions = natural_positions(template.pegs, pegs) or {}
    is_bare = len(row) <= 3 and set(group.shape) <= {NUMBER, NAME}
    is_named = sample_size == 1 or NO_SUCH_PEG not in positions.values()
    return is_bare and sample_size <= 3 and is_named


def _weight(group: _Group, template: Template) -> float:
    weight = len(group.at) * sqrt(template.fit) + 0.1
    weight *= 2 if template.linked else 1
    weight *= 0.2 if template.is_call else 1
    return weight * (0.4 if template.source is None else 1)


def _peg_names(templates: Sequence[Template], pegs: int) -> frozenset[str]:
    """The main template's pegs, made up to the full number from the others'."""
    kind = shape_of(templates[0].pegs[:1])
    names = dict.fromkeys(
        name
        for template in templates
        for name in template.pegs[:pegs]
        if template is templates[0] or (template.linked and shape_of((name,)) == kind)
    )
    return frozenset(list(names)[:pegs])


def _is_drawn(groups: Iterable[_Group], main: _Group) -> bool:
    bare = (g for g in groups if g is not main and NUMBER in g.shape and len(g.shape) != 2)
    return sum(len(g.at) for g in bare if _is_state(g.shape) and g.overlaps(main)) > 2


def _is_state(shape: Row) -> bool:
    return len([word for word in shape if word not in (NUMBER, NAME) and not is_arrow(word)]) < 2


def _is_prompted(template: Template, main: Template) -> bool:
    """Whether this is just the main wording, with the words of a prompt run into it."""
    extra = len(template.pattern) - len(main.pattern)
    endings = zip(main.pattern, template.pattern[extra:], strict=False)
    is_same = all(fixed in (None, word) for fixed, word in endings)
    return extra > 1 and is_same and bool(main.fixed_words) and None not in template.pattern[:extra]


def _targets(group: _Group, template: Template) -> list[str]:
    return [row[template.target] for row in group.rows]


def _states_moves(
    group: _Group,
    template: Template,
    main_group: _Group,
    main: Template,
    peg_names: frozenset[str],
    drawn: bool,
) -> bool | None:
    """Whether a second recurring wording states moves too; None if that cannot be told."""
    count, main_count = len(group.at), len(main_group.at)
    if template.is_call or speaks_of_whole(group.rows[0], main):
        # Unless it is the move between the calls, which every second move is.
        is_between = abs(count + 1 - main_count) < 2 and group.alternates_with(main_group)
        if not (is_between and template.linked) or is_solution_length(main_count):
            return False
        return is_solution_length(count + main_count) or None
    if not group.overlaps(main_group):  # a run of its own, or a table in the banner
        is_own_run = template.fit > 0.9 and len(group.at) > 2 and template.source is not None
        if is_own_run and (template.linked or len(group.at) > 6):
            return True
    if not peg_names.issuperset(template.pegs[:2]) or (drawn and not template.linked):
        return False
    if count > 2 and _targets(group, template) == _targets(main_group, main):
        return False  # each move is said twice
    shared = set(template.fixed_words) & set(main.fixed_words)
    is_variant = len(shared) > max(1, 0.6 * len({*template.fixed_words, *main.fixed_words}))
    if is_variant or is_solution_length(count + main_count):
        return True
    if template.source is None or not template.linked:
        return False
    if is_plain(group.rows[0], main):
        return True
    return False if is_solution_length(main_count) else None
