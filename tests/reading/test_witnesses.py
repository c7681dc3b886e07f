"""Where the moves are certain, whatever else is wrong becomes a note."""

import pytest

from hanoi_judge import judge
from tests.helpers import solve, write


def test_a_wrong_total_is_noted():
    result = judge(write(solve(3)) + "Total moves: 8\n")
    assert result.verdict == "optimal"
    assert result.notes[0] == "Line 8 gives a total of 8, but the trace has 7 moves."
    assert judge(write(solve(3)) + "Total moves: 7\n").notes == result.notes[1:]


def test_a_wrong_position_is_noted():
    piles, text = [[3, 2, 1], [], []], ""
    for number, (disk, source, target) in enumerate(solve(3), 1):
        piles[target].append(piles[source].pop())
        shown = [[3], [2], [1]] if number == 3 else piles
        text += write([(disk, source, target)]) + "A: {} B: {} C: {}\n".format(*shown)
    result = judge(text)
    assert result.verdict == "optimal"
    assert "is not what move 3 leads to" in result.notes[0]


def test_a_crash_after_some_moves_is_noted():
    crash = (
        'Traceback (most recent call last):\n  File "h.py", line 3, in hanoi\n'
        "    hanoi(n - 1, a, c, b)\nIndexError: pop from empty list\n"
    )
    result = judge(write(solve(3)[:4]) + crash, disks=3)
    assert (result.verdict, result.moves) == ("incomplete", 4)
    assert "The program crashed: IndexError: pop from empty list" in result.notes


@pytest.mark.parametrize(
    "error",
    [
        'Traceback (most recent call last):\n  File "<string>", line 1, in <module>\n'
        "ZeroDivisionError: division by zero\n",
        'Exception in thread "main" java.lang.IndexOutOfBoundsException: Index 2 of 1\n',
    ],
)
def test_the_values_in_an_exception_are_no_pegs(error):
    assert judge(error, disks=3).reason.startswith("the program crashed before it printed a move")
    assert judge(f"A -> C\n{error}", disks=3).verdict == "incomplete"


def test_an_error_that_speaks_of_a_move_is_not_passed_over():
    moves = write(solve(3)).splitlines(keepends=True)
    moves.insert(3, f"MoveError: {moves[1]}")
    assert judge("".join(moves), disks=3).verdict != "optimal"


def test_a_solution_on_more_pegs_than_were_stated_is_noted():
    result = judge("A -> B\nA -> C\nA -> D\nC -> D\nB -> D\n", disks=3)
    assert result.first_illegal.rule == "no_such_peg"
    assert "give --pegs 4" in result.notes[0]


def test_words_in_a_legacy_code_page_may_turn_the_moves_round():
    saved = write(solve(3), "диск {disk} на {target} с {source}\n").encode("cp1251")
    assert judge(saved, disks=3, encoding="cp1251").verdict == "optimal"
    assert judge(saved, disks=3, start="A").reason.endswith("give --encoding")


def test_positions_are_no_witness_against_themselves():
    piles, text = [[4, 3, 2, 1], [], []], ""
    for _, source, target in [(1, 0, 0), *solve(4)]:
        piles[target].append(piles[source].pop())
        for level in reversed(range(5)):
            cells = (f"[{'=' * (2 * p[level] - 1)}]" if level < len(p) else "|" for p in piles)
            text += " ".join(cell.center(11) for cell in cells).rstrip() + "\n"
        text += "-" * 35 + "\n     1           2           3\n\n"
    result = judge(text, disks=4, start="1", goal="3")
    assert (result.verdict, result.notes) == ("optimal", [])
