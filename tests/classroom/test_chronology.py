import zipfile

import pytest

from tests.classroom.course import (
    GOOD,
    SLOW,
    add,
    grade,
    history,
    moodle,
    picked,
    points,
    refusal,
    standings,
)

LATEST = 'counts = "latest"\n'
DUE = 'due = 2025-03-01T12:00:00\ntimezone = "Europe/Paris"\nlate.percent_per_day = 10\n'
ON_BEHALF = "submit", "-", "--assignment", "hw", "--user", "11"


@pytest.mark.parametrize("path", [moodle("Ann Lee", 11), "11.txt"])
@pytest.mark.parametrize("days", [(1, 2, 3), (None, None, None)])
def test_going_back_to_an_earlier_file_counts(run, path, days):
    add(run, LATEST)
    for day, trace in zip(days, (GOOD, SLOW, GOOD), strict=True):
        grade(run, {path: trace}, day=day)
    assert picked(standings(run).values(), "points", "attempts", "notes") == [(10, 2, "")]


def test_grading_an_untouched_download_again_changes_nothing(run):
    add(run, LATEST)
    grade(run, {"11.txt": GOOD}, name="first.zip", day=1)
    grade(run, {"11.txt": SLOW}, name="second.zip", day=1)
    run("grade", "first.zip", "--assignment", "hw")
    assert points(run) == {"11": 8.25}
    assert len(history(run, "--batches")) == 2


@pytest.mark.parametrize(
    ("newer", "older", "days"),
    [
        (moodle("Ann Lee", 11), moodle("Ann Lee", 11), (2, 1)),
        ("leeann_11_1000_out.txt", "leeann_11_999_out.txt", (1, 2)),
    ],
)
def test_an_older_download_does_not_count_for_being_graded_later(run, newer, older, days):
    add(run, LATEST)
    grade(run, {newer: SLOW}, day=days[0])
    grade(run, {older: GOOD}, day=days[1])
    assert picked(standings(run).values(), "points", "notes") == [
        (8.25, "attempt 2 was graded later, but is older than attempt 1")
    ]


@pytest.mark.parametrize("counts", ["", LATEST])
def test_work_submitted_on_a_students_behalf_keeps_her_time_and_her_feedback(run, counts):
    add(run, DUE + counts)
    download = {"leeann_11_901_out.txt": "see my email"}
    grade(run, download, day=1)
    run(*ON_BEHALF, "--submitted-at", "2025-03-01T11:59", stdin=GOOD)
    grade(run, download, "--out", "out", day=1)
    assert picked(standings(run).values(), "points", "late") == [(10, False)]
    with zipfile.ZipFile("out/feedback.zip") as upload:
        assert b"10 of 10 points" in upload.read("leeann_11_901_feedback.txt")


def test_a_late_submit_points_to_the_option(run):
    add(run, DUE)
    assert "--submitted-at" in run(*ON_BEHALF, stdin=GOOD).stderr
    run(*ON_BEHALF, "--submitted-at", "2025-03-01T11:30Z", stdin=GOOD)
    assert points(run) == {"11": 9}


@pytest.mark.parametrize("text", ["yesterday", "2025-03-01", "0001-01-01T00:00"])
def test_a_hand_in_time_must_be_a_time(run, text):
    assert "--submitted-at" in refusal(run("submit", "-", "--submitted-at", text, stdin=GOOD))
    assert history(run) == []


def test_a_site_without_times_is_mentioned_once_and_its_late_marks_are_flagged(run):
    add(run, DUE)
    grade(run, {moodle(name, number): GOOD for number, name in enumerate(["Al", "Bo"], 1)})
    grade(run, {"cy_LATE_3_9_a.txt": GOOD, "di_4_8_a.txt": GOOD})
    done = run("gradebook", "--assignment", "hw")
    assert (done.stdout + done.stderr).count("no times") == 1
    assert "  late: 3 (cy)\n" in done.stderr
    assert [(row["late"], bool(row["notes"])) for row in standings(run).values()] == [
        (None, False),
        (None, False),
        (True, True),
        (False, False),
    ]


def test_history_takes_the_latest_as_the_gradebook_does(run):
    add(run, LATEST)
    grade(run, {"leeann_11_902_out.txt": GOOD})
    grade(run, {"leeann_11_901_out.txt": SLOW})
    assert picked(history(run, "--latest"), "verdict") == [("optimal",)]
    assert "first 82.5, latest 100" in run("history", "--user", "11").stdout


def test_history_compares_a_sites_times_in_the_assignments_zone(run):
    add(run, DUE)
    grade(run, {"Hanoi_11_attempt_2025-03-01-11-30-00_out.txt": SLOW})
    run(*ON_BEHALF, "--submitted-at", "2025-03-01T11:00Z", stdin=GOOD)
    assert picked(history(run, "--latest"), "verdict") == [("optimal",)]
