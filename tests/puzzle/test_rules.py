import random

import pytest

from hanoi_judge.puzzle import rules
from hanoi_judge.puzzle.bulk import disks_if_legal
from hanoi_judge.puzzle.model import Puzzle, Rule
from hanoi_judge.puzzle.moves import Moves
from tests.helpers import legal_moves


def walk(chance, position, rule, length):
    for _ in range(length):
        move, position = chance.choice(list(legal_moves(position, 3, rule)))
        yield move


@pytest.mark.parametrize("seed", range(60))
def test_the_bulk_shortcut_changes_nothing(monkeypatch, seed):
    chance = random.Random(seed)
    start, rule = tuple(chance.choices(range(3), k=chance.randint(1, 5))), chance.choice([*Rule])
    moves = list(walk(chance, start, rule, 200))
    steps = rules._steps_table(rule, 3)
    assert disks_if_legal(start, Moves.of(moves), steps) == Moves.of(moves).disks

    moves[chance.randrange(200)] = chance.randint(0, 6), chance.randrange(4), chance.randrange(3)
    spoilt = Moves.of((disk * (seed % 2), source, target) for disk, source, target in moves)
    plain = rules.play(Puzzle(start, start, 3, rule), spoilt)
    monkeypatch.setattr(rules, "BULK_MOVES", 0)
    monkeypatch.setattr(rules, "BULK_BLOCK", 31)
    assert rules.play(Puzzle(start, start, 3, rule), spoilt) == plain
