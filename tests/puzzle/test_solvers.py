import tracemalloc
from itertools import islice, permutations

import pytest

from hanoi_judge.errors import UsageError
from hanoi_judge.puzzle.model import Puzzle, tower
from hanoi_judge.puzzle.routes import Tower, descend, position_after
from hanoi_judge.puzzle.solvers import Method, solution
from tests.helpers import solve


def moves_of(puzzle, method):
    return (move for block in solution(puzzle, method) for move in block)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("disks", [1, 2, 3, 6, 13])
def test_every_method_gives_the_recursive_solution(method, disks):
    for source, target, spare in permutations(range(3)):
        puzzle = Puzzle(tower(source, disks), tower(target, disks))
        assert list(moves_of(puzzle, method)) == solve(disks, source, target, spare)


@pytest.mark.parametrize("method", Method)
def test_every_method_streams_64_disks(method):
    tracemalloc.start()
    opening = list(islice(moves_of(Puzzle(tower(0, 64), tower(2, 64)), method), 1023))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert opening == solve(10)
    assert peak < 5_000_000


def test_only_the_recursive_method_solves_other_puzzles():
    with pytest.raises(UsageError, match="only the classic puzzle"):
        solution(Puzzle(tower(0, 3), tower(3, 3), pegs=4), Method.BINARY)


def test_any_move_and_position_is_found_without_playing():
    route, position = Tower.between(6, 0, 2), [0] * 6
    for number, move in enumerate(solve(6), 1):
        position[move[0] - 1] = move[2]
        assert descend(route, number)[1] == move
        assert position_after(tower(0, 6), route, number) == tuple(position)


def test_the_middle_and_last_move_of_64_disks():
    route = Tower.between(64, 0, 2)
    assert descend(route, 2**63)[1] == (64, 0, 2)
    assert descend(route, 2**64 - 1)[1] == (1, 1, 2)
