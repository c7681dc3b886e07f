import pytest

from tests.classroom.course import GOOD, SLOW, add, grade, history, ids, picked, points, refusal

pytestmark = pytest.mark.usefixtures("location")


def retract(run, *options):
    done = run("retract", *options, "--format", "json")
    assert done.returncode == 0, done.stderr
    return done.json["changed"], done.json["unchanged"]


@pytest.fixture
def graded(run, location):
    """Attempt 1 is in both batches, attempt 2 in the second, and attempt 3 in none."""
    add(run, roster="al\nbo\ncy\n")
    grade(run, {"al.txt": SLOW}, name="right.zip")
    grade(run, {"al.txt": SLOW, "bo.txt": GOOD}, name="wrong.zip")
    run("submit", "-", "--assignment", "hw", "--user", "cy", stdin=GOOD)


@pytest.mark.parametrize(
    ("target", "effect", "left"),
    [
        (("--batch", 2), (1, 1), [8.25, None, 10]),
        (("--attempt", 1), (1, 0), [None, 10, 10]),
        (("--assignment", "hw"), (3, 0), [None, None, None]),
    ],
)
def test_a_retraction_takes_marks_away_until_it_is_undone(run, graded, target, effect, left):
    assert retract(run, *target) == effect
    assert list(points(run).values()) == left
    assert [each["retracted"] for each in history(run)[::-1]] == [mark is None for mark in left]
    assert len(ids(run, "--best")) == len(run("stats", "--format", "json").json) == 3 - effect[0]
    assert retract(run, *target, "--undo") == (effect[0], 0)
    assert list(points(run).values()) == [8.25, 10, 10]


def test_history_tells_what_was_retracted_and_why(run, graded):
    retract(run, "--batch", 2, "--reason", "last week's zip")
    assert "(retracted) bo.txt" in run("history").stdout
    assert "retracted" in run("show", 2).stdout
    assert ids(run, "--batch", 2) == [2, 1]
    batches = history(run, "--batches", "--assignment", "hw")
    assert picked(batches, "batch", "attempts", "retracted") == [(2, 2, True), (1, 1, False)]
    retract(run, "--batch", 2, "--undo")
    assert picked(history(run, "--retractions"), "action", "batch", "reason") == [
        ("restored", 2, ""),
        ("retracted", 2, "last week's zip"),
    ]


def test_a_retracted_batch_stays_so_but_a_new_one_brings_its_attempts_back(run, graded):
    retract(run, "--batch", 2)
    again = run("grade", "wrong.zip", "--assignment", "hw")
    assert "batch 2" in again.stderr
    assert "1 retracted attempt" in again.stderr
    assert "takes it back" not in again.stderr
    assert points(run)["bo"] is None
    grade(run, {"bo.txt": GOOD})
    assert points(run)["bo"] == 10


def test_undoing_one_retraction_leaves_the_others(run, graded):
    retract(run, "--attempt", 3)
    retract(run, "--batch", 2)
    retract(run, "--assignment", "hw")
    assert retract(run, "--assignment", "hw", "--undo") == (1, 2)


def test_a_retraction_reaches_a_store_that_has_the_attempts(run, graded):
    run("export", "other.db")
    retract(run, "--batch", 2, "--db", "other.db")
    run("import", "other.db")
    assert points(run)["bo"] is None


def test_a_senseless_retraction_is_refused(run, graded):
    retract(run, "--batch", 1)
    causes = {
        "": "give one of",
        "--batch 1 --attempt 1": "give one of",
        "--batch 9": "no batch 9",
        "--attempt 99999999999999999999": "no attempt",
        "--batch 1": "retracted already",
        "--attempt 2 --undo": "was not itself retracted",
        "--assignment hw --undo": "was not retracted",
    }
    for options, cause in causes.items():
        assert cause in refusal(run("retract", *options.split()))
