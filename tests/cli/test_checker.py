import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.classroom.course import GOOD, SLOW, SOURCE, add, folder
from tests.helpers import solve, write

ACCEPTED, WRONG, MALFORMED = (42, 0), (43, 1), (43, 2)


@pytest.mark.parametrize(
    ("output", "statuses"),
    [
        (GOOD, ACCEPTED),
        ("3\r\n1  2 \r\n\r\n1 3\r\n2 3", ACCEPTED),
        ("A->B\nA->C\nB->C\n", ACCEPTED),
        ("0 1\n0 2\n1 2\n", ACCEPTED),
        ("1 1 2\n2 1 3\n1 2 3\n", ACCEPTED),
        (write(solve(2)), ACCEPTED),
        (write(solve(2), "Move disk {disk} from Peg {source} to Peg {target}.\n", "123"), ACCEPTED),
        ("2\n" + GOOD, WRONG),
        (SLOW, WRONG),
        (GOOD + "3 1\n", WRONG),
        (GOOD + "\n" + GOOD, WRONG),
        ("1 3\n1 2\n3 2\n", WRONG),
        ("1 2\n1 3\n2 13\n", WRONG),
        ("2 3\n2 4\n3 4\n", WRONG),
        ("A B\n1 3\nB C\n", WRONG),
        ("2 1 2\n1 1 3\n2 2 3\n", WRONG),
        ("0 1 2\n1 1 3\n0 2 3\n", WRONG),
        ("", MALFORMED),
        ("3\n", MALFORMED),
        (GOOD + "3\n", MALFORMED),
        (GOOD + "done\n", MALFORMED),
        (GOOD.replace("\n", " ok\n"), MALFORMED),
        ("1 2\n1 -> 3\n2 3\n", MALFORMED),
        (GOOD.encode("utf-16"), MALFORMED),
        pytest.param("9" * 100_000, MALFORMED, id="endless"),
    ],
)
def test_both_protocols_agree(run, output, statuses):
    folder({"in": "2\n", "out": output, "ans": ""}, ".")
    kattis = run("checker", "kattis", "in", "ans", ".", "case_sensitive", "-x", stdin=output)
    testlib = run("checker", "testlib", "in", "out", "ans", "report")
    assert (kattis.returncode, testlib.returncode) == statuses
    assert Path("teammessage.txt").read_text() == Path("report").read_text() == testlib.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("in",),
        ("--bogus",),
        ("none", "out", "out"),
        ("in", "none", "none"),
        ("big", "out", "."),
    ],
)
@pytest.mark.parametrize("protocol", ["kattis", "testlib"])
def test_our_failure_is_never_the_contestants(run, protocol, arguments):
    folder({"in": "2", "big": "65", "out": GOOD}, ".")
    done = run("checker", protocol, *arguments, stdin=GOOD)
    assert done.returncode == 3
    assert done.stderr.startswith("judge failure: ")


def hand_in(files, sent="2025-03-02T11:00:00.000000-08:00"):
    about = {"created_at": sent, "users": [{"sid": None, "email": "al@example.edu"}]}
    folder({"submission_metadata.json": json.dumps(about)}, "root")
    folder(files, "root/submission")


def results():
    return json.loads(Path("root/results/results.json").read_text())


def test_gradescope_goes_by_the_submissions_own_time(run):
    add(run, "due = 2025-03-01T12:00:00-08:00\nlate.percent_per_day = 10")
    hand_in({"out.txt": SLOW, "hanoi.py": SOURCE})
    assert run("checker", "gradescope", "hw.toml", "--root", "root").returncode == 0
    assert results()["score"] == 7.25
    assert "1 day late" in results()["output"]
    assert results()["output_format"] == results()["tests"][0]["output_format"] == "text"


def test_gradescope_gives_an_unreadable_trace_no_score(run):
    add(run)
    hand_in({"hanoi.py": SOURCE})
    run("checker", "gradescope", "hw.toml", "--root", "root")
    assert "score" not in results() | results()["tests"][0]
    assert "program's source" in results()["output"]


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_the_autograder_zip_runs_the_package_that_it_carries(run):
    add(run)
    hand_in({"out.txt": GOOD})
    run("assignment", "autograder", "hw")
    with zipfile.ZipFile("autograder.zip") as archive:
        archive.extractall("root/source")
    Path("root/source/venv").symlink_to(sys.prefix)  # in place of setup.sh, which downloads
    environment = os.environ | {"AUTOGRADER_ROOT": str(Path("root").resolve())}
    subprocess.run(["bash", "root/source/run_autograder"], env=environment, check=True)
    assert results()["score"] == 10
    assert "numpy==" in Path("root/source/requirements.txt").read_text()
