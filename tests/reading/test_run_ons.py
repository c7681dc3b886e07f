"""A print that lacks some of its spaces gets the grade that it would have with them."""

import random

import pytest

from hanoi_judge import judge
from tests.helpers import solve

WORDINGS = [
    "carry disk {0} from {1} to {2}",
    "move {0} from {1} to {2} using {3}",
    "shift plate {0} from {1} to {2} via {3}",
]
NAMES = ["ABC", "abc", ("source", "helper", "destination"), ("Src", "Aux", "Dest")]


def run_together(wording, chance):
    first, *others = wording.split(" ")
    for word in others:
        is_beside_a_value = first.endswith("}") or word.startswith("{")
        first += word if is_beside_a_value and chance.random() < 0.6 else f" {word}"
    return first


def grade(moves, names, for_the_smallest, for_the_others):
    text = "".join(
        (for_the_smallest if disk == 1 else for_the_others).format(
            disk, names[source], names[target], names[3 - source - target]
        )
        + "\n"
        for disk, source, target in moves
    )
    result = judge(text, disks=3)
    return result.verdict, result.score


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("wording", WORDINGS)
@pytest.mark.parametrize("has_a_mistake", [False, True])
def test_missing_spaces_change_no_grade(wording, names, has_a_mistake):
    chance, moves = random.Random(1), solve(3)
    if has_a_mistake:
        moves[1] = 2, 0, 2
    expected = grade(moves, names, wording, wording)
    for _ in range(5):
        wordings = run_together(wording, chance), run_together(wording, chance)
        assert grade(moves, names, *wordings) == expected, wordings
