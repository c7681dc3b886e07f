from itertools import product

import pytest

from hanoi_judge.errors import UsageError
from hanoi_judge.puzzle.distance import Basis, basis, distance, fewest_moves, shortest_route
from hanoi_judge.puzzle.model import Puzzle, Rule, tower
from hanoi_judge.puzzle.moves import Moves
from hanoi_judge.puzzle.routes import blocks
from hanoi_judge.puzzle.rules import play
from tests.helpers import distances_from


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize(
    ("pegs", "disks", "every"), [(3, 4, 1), (4, 3, 5), (5, 3, 17), (10, 2, 13)]
)
def test_distances_and_routes_agree_with_breadth_first_search(rule, pegs, disks, every):
    positions = list(product(range(pegs), repeat=disks))
    for goal, start in product(positions[::every], positions):
        puzzle = Puzzle(start, goal, pegs, rule)
        fewest = distances_from(start, pegs, rule)[goal]
        assert distance(puzzle, start) == fewest
        game = play(puzzle, Moves.joined(blocks(shortest_route(puzzle))))
        assert (len(game.legal), game.end, game.violation) == (fewest, goal, None)


def test_the_largest_disk_may_have_to_move_twice():
    assert fewest_moves(Puzzle((2, 2, 0), (0, 0, 2))) == 5


def test_64_disks_need_no_search():
    assert fewest_moves(Puzzle(tower(0, 64), tower(2, 64), rule=Rule.ADJACENT)) == 3**64 - 1


def test_four_pegs():
    fewest = [fewest_moves(Puzzle(tower(0, n), tower(3, n), 4)) for n in range(1, 11)]
    assert fewest == [1, 3, 5, 9, 13, 17, 25, 33, 41, 49]


def test_the_search_agrees_with_frame_stewart_one_move_in():
    assert distance(Puzzle(tower(0, 8), tower(3, 8), 4), (1, *tower(0, 7))) == 32


@pytest.mark.parametrize(
    ("pegs", "disks", "expected"),
    [(3, 64, Basis.EXACT), (4, 12, Basis.EXACT), (4, 13, Basis.PROVED), (5, 11, Basis.BEST_KNOWN)],
)
def test_what_the_fewest_moves_rest_on(pegs, disks, expected):
    assert basis(Puzzle(tower(0, disks), tower(1, disks), pegs)) is expected


def test_a_puzzle_too_large_to_measure_is_refused():
    with pytest.raises(UsageError, match="past the limit"):
        basis(Puzzle((1, *tower(0, 12)), tower(3, 13), 4))
