"""Map a trace's own names for the pegs to their positions."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from hanoi_judge.errors import UnreadableError
from hanoi_judge.puzzle.model import Rule
from hanoi_judge.puzzle.moves import NO_SUCH_PEG
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.text.tokens import fold, is_letter, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import PLACES, ROLES

Positions = dict[str, int]


class PegMap(NamedTuple):
    positions: Positions
    how: str  # in words, for the report
    by_use: bool = False  # nothing but the moves tells the spare peg from the goal


def map_pegs(
    uses: Counter[str], first_source: str | None, last_target: str, options: Options
) -> PegMap:
    """`uses` counts how often the moves name each peg."""
    names, pegs = [name for name, _ in uses.most_common()], options.pegs
    stated = [options.letters(given) for given in (options.start, options.goal)]
    start, goal = (letters[0] if letters else None for letters in stated)
    is_plain = options.rule is Rule.CLASSIC and all(len(set(s or "A")) == 1 for s in stated)

    natural = natural_positions(names, pegs)

    if options.peg_names:
        mapping = PegMap(_as_given(options.peg_names), "as given")
    elif natural and not (is_plain and _has_unseated_peg(natural, uses, last_target, options)):
        mapping = PegMap(natural, "by their natural order")
    elif pegs == 3 and not natural and (roles := _by_words(names[:3], ROLES, first_source)):
        order = _seating(start, goal, pegs) if is_plain else range(pegs)
        mapping = PegMap({name: order[role] for name, role in roles.items()}, "by their roles")
    elif not is_plain:
        raise UnreadableError(
            f"the pegs {', '.join(names[:pegs])} have no natural order, which this puzzle needs; "
            "give --peg-names"
        )
    else:
        in_use = sorted(names[:pegs], key=lambda name: name != first_source)
        positions = dict(zip(in_use, _seating(start, goal, pegs), strict=False))
        mapping = PegMap(positions, "by use", by_use=True)
    _check_strays(uses, mapping, pegs)
    return mapping._replace(
        positions={n: mapping.positions.get(n, NO_SUCH_PEG) for n in names} | mapping.positions
    )


def _has_unseated_peg(natural: Positions, uses: Counter[str], last: str, options: Options) -> bool:
    """Whether a letter outside the natural order is a peg all the same, like the H of A, B, H.

    It is if it is much used, and either leaves no name over or is where the tower ends up.
    With the goal given as a letter, D is just the peg after C.
    """
    next_letter = chr(ord("a") + options.pegs) if options.letters(options.goal) else None
    return any(
        natural[name] == NO_SUCH_PEG
        and name != next_letter
        and is_letter(name)
        and count > 2
        and (len(uses) <= options.pegs or (name == last and options.goal is None))
        for name, count in uses.most_common(options.pegs)
    )


def are_usual_names(names: Sequence[str], pegs: int, strictly: bool = False) -> bool:
    """Whether these are names that people give to pegs; unless `strictly`, give or take one."""
    natural = natural_positions(names, pegs)
    if natural and not (strictly and NO_SUCH_PEG in natural.values()):
        return True
    is_one_kind = len(set(map(is_letter, names))) == 1
    return len(names) <= 3 and is_one_kind and bool(_ways(names, ROLES))


def natural_positions(names: Sequence[str], pegs: int) -> Positions | None:
    """Positions by the names' own order, if they have one. The commonest names come first."""
    return _natural_positions(tuple(names), pegs)


@lru_cache(maxsize=256)
def _natural_positions(names: tuple[str, ...], pegs: int) -> Positions | None:
    usual = names[:pegs]
    numbers = {name: int(name) for name in names if is_number(name)}
    letters = {name: ord(name) for name in names if is_letter(name)}
    codes = numbers if len(numbers) >= len(letters) else letters
    usual_first = int("0" not in names) if codes is numbers else ord("a")

    def counted_from(first: int) -> Positions:
        return {name: at - first for name, at in codes.items() if 0 <= at - first < pegs}

    # Any unbroken run will do, such as X, Y, Z or 65, 66, 67.
    firsts = [usual_first, ord("z") + 1 - pegs]
    lowest = min(codes.values(), default=0)
    firsts += [lowest] if len(usual) == pegs < lowest - usual_first else []
    found = next((p for p in map(counted_from, firsts) if len(p) >= len(usual)), None)
    if not found and pegs == 3:
        found = _by_words(usual, PLACES)
    # Numbers and first letters keep their meaning beside a name that is no peg at all.
    is_mostly_usual = len(counted_from(usual_first)) >= max(1, len(usual) - 1)
    if not found and is_mostly_usual and (codes is numbers or "a" in names or max(names) <= "d"):
        found = counted_from(usual_first)
    return found and {name: found.get(name, NO_SUCH_PEG) for name in names}


def _ways(names: Sequence[str], table: Sequence[frozenset[str]]) -> list[Positions]:
    return [
        dict(zip(names, places, strict=True))
        for places in permutations(range(len(table)), len(names))
        if all(name in table[place] for name, place in zip(names, places, strict=True))
    ]


def _by_words(
    names: Sequence[str], table: Sequence[frozenset[str]], first: str | None = None
) -> Positions | None:
    """The one way in which the names fill the table's places, if there is just one."""
    ways = _ways(names, table)
    if len(ways) > 1:
        ways = [way for way in ways if way.get(first or "") == 0]
    return ways[0] if len(ways) == 1 else None


def _seating(start: int | None, goal: int | None, pegs: int) -> list[int]:
    """All positions, from the start's to the goal's."""
    free = [peg for peg in range(pegs) if peg not in (start, goal)]
    first = free.pop(0) if start is None else start
    return [first, *free] if goal is None else [first, *free, goal]


def _as_given(peg_names: Sequence[str]) -> Positions:
    """A name of several words is also known by any word that no other name has."""
    rows = [tokenize(name).words for name in peg_names]
    counts = Counter(word for row in rows for word in set(row))
    positions = {word: at for at, row in enumerate(rows) for word in row if counts[word] == 1}
    return {fold(name): at for at, name in enumerate(peg_names)} | positions


def _check_strays(uses: Counter[str], mapping: PegMap, pegs: int) -> None:
    """A name that is no peg is a mistake in a move, unless it may be one in spelling or reading."""
    known = [name for name, at in mapping.positions.items() if at < pegs]
    strays = [name for name in uses if name not in known]
    for stray in strays:
        is_other_kind = is_number(stray) != is_number(known[0]) and len(stray) == 1 == len(known[0])
        if len(stray) > 2 and not is_number(stray) and (like := get_close_matches(stray, known, 1)):
            raise UnreadableError(
                f"the trace names a peg {stray}, which may or may not be {like[0]}"
            )
        if is_other_kind and uses[stray] > 1:
            raise UnreadableError("the trace names pegs both by number and by letter")
    is_guessed = mapping.by_use or (mapping.how == "as given" and len(strays) > 1)
    is_unusual = (is_guessed and not all(map(is_letter, uses))) or not {"a", "0", "1"} & set(known)
    if is_unusual and sum(map(uses.__getitem__, strays)) > max(1, uses.total() / 5):
        raise UnreadableError(
            f"the trace names {len(uses)} pegs ({', '.join(list(uses)[:12])}) and the puzzle has "
            f"{pegs}; check --pegs and --peg-names, or give --template"
        )
