"""Faults that have been reported in other graders, each named for its report."""

from pathlib import Path

from tests.classroom.course import (
    GOOD,
    ILLEGAL,
    add,
    blackboard,
    folder,
    grade,
    picked,
    points,
    standings,
    zipped,
)
from tests.helpers import solve, write

PENALTY = 'timezone = "America/New_York"\nlate.percent_per_day = 10\n'


def graded(run, trace, *options):
    return run("grade", folder({"a.txt": trace}), "--format", "json", *options).json[0]


def test_otter_813_one_failure_does_not_end_the_batch(run):
    folder({"a.txt": GOOD, "b.zip": zipped({"out.txt": GOOD})[:-30], "c.txt": GOOD})
    for paths in ["class"], ["class/a.txt", "class/b.zip", "class/c.txt"]:
        done = run("grade", *paths, "--disks", 2, "--format", "json")
        assert [row["verdict"] for row in done.json] == ["optimal", "unreadable", "optimal"]
        assert "cut short" in done.json[1]["reason"]
        assert done.returncode == 0


def test_nbgrader_723_a_penalty_goes_when_the_deadline_is_corrected(run):
    add(run, PENALTY + "due = 2025-03-01T12:00:00")
    grade(run, {blackboard("al", "2025-03-01-12-05-00"): GOOD})
    assert points(run) == {"al": 9}
    add(run, PENALTY + "due = 2025-03-01T13:00:00")
    assert points(run) == {"al": 10}


def test_autolab_932_a_clock_change_costs_no_day(run):
    add(run, PENALTY + "due = 2025-11-01T20:00:00")
    grade(run, {blackboard("al", "2025-11-02-19-30-00"): GOOD})
    assert standings(run)["al"]["days_late"] == 1


def test_nbgrader_1534_letter_case_does_not_split_a_student(run):
    add(run, roster="ALEE\n")
    grade(run, {"alee.txt": GOOD})
    assert points(run) == {"ALEE": 10}


def test_runestone_1158_namesakes_keep_their_own_work(run):
    add(run)
    grade(run, {"leeann_11_901_h.txt": GOOD, "leeann_12_902_h.txt": ILLEGAL}, "--out", "out")
    assert points(run) == {"11": 10, "12": 1.67}
    assert "optimal:" in Path("out/feedback/leeann_11_901_feedback.txt").read_text()
    assert "illegal:" in Path("out/feedback/leeann_12_902_feedback.txt").read_text()


def test_runestone_1013_an_override_outlives_regrades_and_imports(run):
    add(run)
    grade(run, {"al.txt": ILLEGAL})
    run("override", "--assignment", "hw", "--user", "al", "--points", 8, "--reason", "oral exam")
    add(run, "rubric.illegal = 0")
    run("regrade", "--assignment", "hw", "--apply")
    grade(run, {"al.txt": ILLEGAL})
    assert points(run) == {"al": 8}
    history = run("history", "--user", "al").stdout
    assert "illegal" in history
    assert "oral exam" in history


def test_cs50_257_junk_after_a_right_answer_does_not_pass(run):
    result = graded(run, GOOD + "3 1\n", "--disks", 2, "--goal", "C")
    assert (result["verdict"], result["first_non_optimal"]["move"]) == ("incomplete", 4)


def test_check50_274_peg_13_is_not_peg_3(run):
    result = graded(run, "1 2\n1 3\n2 13\n", "--disks", 2)
    assert result["first_illegal"] == {"move": 3, "line": 3, "rule": "no_such_peg"}


def test_domjudge_271_a_bad_jury_input_is_the_judges_failure(run):
    folder({"in": "abc", "out": GOOD}, ".")
    assert run("checker", "kattis", "in", "out", ".", stdin=GOOD).returncode not in (42, 43)
    assert run("checker", "testlib", "in", "out", "out").returncode == 3


def test_problemtools_55_a_nul_is_shown_escaped(run):
    folder({"in": "2"}, ".")
    assert run("checker", "kattis", "in", "in", ".", stdin="1 2\n1\0 3\n2 3\n").returncode == 43
    assert Path("judgemessage.txt").read_text() == "line 2 is not a move: 1\\x00 3\n"


def test_prairielearn_4064_a_missing_column_is_an_error_that_lists_them(run):
    add(run)
    grade(run, {"al.txt": GOOD})
    Path("export.csv").write_text("ID,Quiz 1\nal,\n")
    fill = "--into", "export.csv", "--column", "Hanoi", "--out", "filled.csv"
    done = run("gradebook", "--assignment", "hw", *fill)
    assert done.returncode == 2
    assert '"ID", "Quiz 1"' in done.stderr
    assert not Path("filled.csv").exists()


def test_cb4_40_missing_work_has_a_row_and_no_zero(run):
    add(run, roster="al\nbo\ncy\n")
    grade(run, {"al.txt": GOOD, "cy.txt": GOOD})
    assert picked(standings(run).values(), "user", "status", "points") == [
        ("al", "graded", 10),
        ("bo", "missing", None),
        ("cy", "graded", 10),
    ]


def test_reasoning_gym_419_a_full_stop_is_harmless(run):
    assert graded(run, "Move disk 1 from Peg 1 to Peg 3.", "--disks", 1)["verdict"] == "optimal"


def test_cis194_5_seven_moves_are_too_many_on_four_pegs(run):
    result = graded(run, write(solve(3)), "--disks", 3, "--pegs", 4)
    assert (result["verdict"], result["optimal_moves"]) == ("suboptimal", 5)
