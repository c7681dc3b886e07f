"""Hints for variations of the recursive program, by their output alone."""

import json
import random
from collections import Counter

import pytest

from hanoi_judge import judge
from tests.helpers import SENTENCE, solve, write

ARROW = "{source} -> {target}\n"
# A digit is a parameter: source, target, spare. A letter is a peg that is written out.
RIGHT = {"first": "021", "second": "210", "middle": "01", "base": "01"}
TOLD_BY = {
    "first": ("first recursive", "both recursive", "in the wrong order"),
    "second": ("second recursive", "both recursive", "in the wrong order"),
    "middle": ("between the two", "every printed", "backwards"),
    "base": ("in the base case", "every printed", "backwards"),
}


def printed(disks, pegs=(0, 2, 1), **wrong):
    def given(slot):
        terms = (RIGHT | wrong)[slot]
        return [pegs[int(term)] if term.isdigit() else "ABCDEFGHIJ".index(term) for term in terms]

    if disks == 1:
        return [(1, *given("base"))]
    before, after = (printed(disks - 1, given(call), **wrong) for call in ("first", "second"))
    return [*before, (disks, *given("middle")), *after]


def hint(moves, disks, wording=SENTENCE, names="ABCDEFGHIJ"):
    return judge(write(moves, wording, names), disks=disks, start="A", goal="C").diagnosis


def slots_named(diagnosis):
    if not diagnosis or diagnosis.code == "pegs_mixed_up":
        return set()
    return {slot for slot, words in TOLD_BY.items() if any(w in diagnosis.message for w in words)}


def mutation(chance, count):
    wrong = {}
    for slot in chance.sample(list(RIGHT), count):
        while wrong.get(slot, RIGHT[slot]) == RIGHT[slot]:
            terms = "ABC" if chance.random() < 0.2 else "012"
            wrong[slot] = "".join(chance.sample(terms, len(RIGHT[slot])))
    return wrong


@pytest.mark.parametrize(("count", "all_named"), [(1, 60), (2, 50), (3, 45)])
def test_a_mutated_program_is_blamed_only_for_its_faults(count, all_named):
    chance, whole = random.Random(count), 0
    for _ in range(60):
        wrong, disks = mutation(chance, count), chance.randint(4, 8)
        named = slots_named(hint(printed(disks, **wrong), disks, chance.choice([SENTENCE, ARROW])))
        assert named <= set(wrong), (wrong, disks)
        whole += named == set(wrong)
    assert whole >= all_named


@pytest.mark.parametrize(("disks", "slips"), [(3, 1), (3, 2), (4, 2), (4, 3), (6, 3)])
def test_typed_slips_are_not_blamed_on_a_recursion(disks, slips):
    chance, codes = random.Random(disks), Counter()
    for _ in range(80):
        moves = solve(disks)
        for at in chance.sample(range(len(moves)), slips):
            disk, source, target = moves[at]
            third = 3 - source - target
            moves[at] = (disk, *chance.choice([(source, third), (third, target), (target, source)]))
        found = hint(moves, disks, chance.choice([SENTENCE, ARROW]))
        codes[found and found.code] += 1
    assert set(codes) <= {None, "single_slip", "direction_never_checked"}


def test_a_call_is_described_in_the_students_own_pegs():
    found = hint(printed(4, second="201"), 4, names="XYZ")
    assert "to move a tower from X to Z, it sends the smaller disks from Y to X" in found.message


@pytest.mark.parametrize("outermost", [(0, 2, 1), (7, 8, 9)])
def test_quoted_letters_in_the_calls(outermost):
    moves = printed(4, outermost, first="ABC", second="BCA")
    assert hint(moves, 4, ARROW).code == "calls_hard_coded"


def test_quoted_names_that_are_no_pegs():
    assert hint(printed(4, first="DEF", second="EFD"), 4).code == "calls_hard_coded"
    assert hint(printed(4, base="DE"), 4).code == "base_move_hard_coded"


def test_three_faults_in_seven_moves_are_likelier_than_five_wrong_pegs():
    found = hint(printed(3, first="012", second="201", middle="02"), 3, ARROW)
    assert {"first", "second"} <= slots_named(found)


def test_four_faults_in_seven_moves():
    moves = printed(3, first="012", second="021", middle="02", base="12")
    assert slots_named(hint(moves, 3)) == set(RIGHT)


def test_wrong_numbers_beside_wrong_pegs_are_no_wrong_base_case():
    moves = [(max(1, disk - 1), *pegs) for disk, *pegs in printed(3, second="201")]
    found = hint(moves, 3)
    assert found.code == "second_call_wrong_pegs"
    assert found.message.endswith("the number printed is not that of the disk that moves")


def test_a_spare_peg_that_is_always_the_same():
    assert slots_named(hint(printed(4, first="0B1", second="B10"), 4)) == {"first", "second"}


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
@pytest.mark.parametrize("prints", [{}, {"middle": "02"}, {"middle": "02", "base": "02"}])
def test_pegs_that_never_change_may_be_fixed_or_passed_on(wording, prints):
    found = hint(printed(4, first="012", second="012", **prints), 4, wording)
    assert found.code == "every_move_hard_coded"
    assert "fixed" in found.message
    assert "passed on unchanged" in found.message


def test_two_programs_that_print_alike_are_both_offered():
    found = judge(write(printed(4, middle="02", base="02"))).diagnosis
    assert found.code == "pegs_mixed_up"
    assert found.message.startswith("either")


def test_a_base_case_that_goes_on():
    moves = [twice for move in solve(3) for twice in [move] * (2 if move[0] == 1 else 1)]
    assert hint(moves, 3).code == "base_case_no_return"


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
def test_a_second_call_that_never_shrinks(wording):
    moves = [(1, 0, 2), (2, 0, 1), (1, 2, 0), (2, 2, 1)] * 50
    assert hint(moves, 3, wording).code == "call_never_shrinks"


def test_a_faulty_program_for_another_count():
    found = hint(printed(5, first="012"), 3)
    assert found.code == "first_call_wrong_pegs"
    assert "for 5 disks, not 3" in found.message


def test_a_faulty_output_that_is_cut_short():
    found = hint(printed(6, second="201")[:40], 6)
    assert found.code == "second_call_wrong_pegs"
    assert "all 40 moves" in found.message


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
@pytest.mark.parametrize("target", [1, 2])
def test_a_solution_for_another_count_with_a_slip(wording, target):
    moves = solve(4, 0, target, 3 - target)
    del moves[11]
    found = hint(moves, 3, wording)
    assert found.code == "wrong_disk_count"
    assert "for 4 in which a move is missing before move 12" in found.message


def test_disks_keep_the_students_numbers():
    moves = [*solve(4)[:4], (1, 2, 1), (1, 1, 2), *solve(4)[4:]]
    assert "both move disk 0" in hint([(disk - 1, *pegs) for disk, *pegs in moves], 4).message


@pytest.mark.parametrize("moves", [solve(4)[:9], solve(4, 0, 1, 2), printed(4, second="201")])
def test_a_model_is_never_told_to_check_its_program(run, tmp_path, moves):
    text, path = write(moves), tmp_path / "answers.jsonl"
    assert "program" in hint(moves, 4).message or "recursive" in hint(moves, 4).message

    path.write_text(json.dumps({"model": "m", "trace": text, "disks": 4, "goal": "C"}) + "\n")
    graded = run("grade", path, "--format", "json").stdout
    reply = json.dumps(judge(f"<answer>\n{text}</answer>", disks=4, goal="C").to_dict())
    for report in graded, reply:
        assert '"diagnosis"' in report
        assert "program" not in report
        assert "recursive" not in report


def test_a_silent_base_case_a_level_early():
    moves = [move for move in solve(5) if move[0] > 2]
    assert hint(moves, 5).code == "base_case_prints_nothing"


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
@pytest.mark.parametrize("disks", [3, 4])
def test_a_second_solution_with_a_slip_is_no_attempt_at_more_disks(disks, wording):
    found = hint([*solve(disks), *solve(disks)[:-1], (1, 2, 0)], disks, wording)
    assert found.code == "moves_after_goal"
    assert "start over" in found.message


def test_other_moves_after_the_goal_are_no_attempt_at_more_disks():
    found = hint([*solve(3), *[(1, 0, 1)] * 8], 3, ARROW)
    assert found.message.startswith("the puzzle is solved at move 7, and 8 more follow")


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
def test_a_solution_for_more_disks_with_two_slips(wording):
    moves = [*solve(4, 0, 1, 2)[:-2], (2, 1, 0), (1, 1, 2)]
    assert "an attempt at more" in hint(moves, 3, wording).message


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
@pytest.mark.parametrize("disks", [3, 4, 11])
@pytest.mark.parametrize(("pegs", "twice"), [((0, 2, 0), "A"), ((0, 2, 2), "C")])
def test_an_outermost_call_with_a_peg_twice(pegs, twice, disks, wording):
    found = hint(printed(disks, pegs), disks, wording)
    assert found.code == "peg_given_twice"
    assert f"{twice} stands for two" in found.message


def with_a_base_case_for_two(moves):
    return [
        each
        for disk, source, target in moves
        for each in (
            solve(2, source, target, 3 - source - target)
            if disk == 1
            else [(disk + 1, source, target)]
        )
    ]


@pytest.mark.parametrize("wording", [SENTENCE, ARROW])
@pytest.mark.parametrize("disks", [4, 6])
@pytest.mark.parametrize("wrong", [{"first": "012"}, {"second": "201"}, {"middle": "02"}])
def test_a_fault_above_a_base_case_for_two_disks(wrong, disks, wording):
    moves = with_a_base_case_for_two(printed(disks - 1, **wrong))
    assert slots_named(hint(moves, disks, wording)) == set(wrong)


def test_a_right_base_case_for_two_disks_is_not_blamed():
    moves = with_a_base_case_for_two(printed(3, first="012", second="201"))
    assert slots_named(hint(moves, 4, "{source} -> {target}\n")) == {"first", "second"}


def test_two_small_towers_that_go_astray_are_two_slips_and_not_six():
    moves = solve(3)
    moves[0], moves[4] = (1, 0, 1), (1, 2, 0)
    assert hint(with_a_base_case_for_two(moves), 4) is None


@pytest.mark.parametrize("is_unnumbered", [lambda disk: disk == 1, lambda disk: disk > 1])
def test_a_line_that_prints_no_disk_number_prints_no_wrong_one(is_unnumbered):
    text = "".join(
        f"Move disk {'' if is_unnumbered(disk) else disk} from {'ABC'[source]} to {'ABC'[target]}\n"
        for disk, source, target in printed(4, first="012")
    )
    found = judge(text, disks=4, start="A", goal="C").diagnosis
    assert found.code == "first_call_wrong_pegs"
    assert "number" not in found.message
