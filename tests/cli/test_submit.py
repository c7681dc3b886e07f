from pathlib import Path

import pytest

from tests.store.support import ILLEGAL, OPTIMAL, homework


@pytest.mark.parametrize(("trace", "status"), [(OPTIMAL, 0), (ILLEGAL, 1), ("", 2)])
def test_submit_judges_as_check_does_and_show_repeats_it(run, trace, status):
    checked = run("check", "-", "--format", "json", stdin=trace)
    submitted = run("submit", "-", "--format", "json", stdin=trace)
    assert submitted.returncode == status
    assert submitted.json.items() > checked.json.items()
    assert run("show", 1, "--format", "json").json == submitted.json
    assert run("submit", "-", stdin=trace).stdout == run("show", 2).stdout


def test_an_assignment_sets_the_puzzle(run):
    Path("hw.toml").write_text(homework(disks=4))
    run("assignment", "add", "hw.toml")
    attempt = run("submit", "-", "--assignment", "hw", "--format", "json", stdin=OPTIMAL).json
    assert (attempt["assignment"], attempt["assignment_version"]) == ("hw", 1)
    assert (attempt["verdict"], attempt["disks"]) == ("incomplete", 4)
    assert attempt["submitted_at"] <= attempt["time"]


def test_show_gives_back_the_very_bytes(run):
    data = OPTIMAL.replace("\n", "\r\n").encode("utf-16")
    Path("trace.txt").write_bytes(data)
    assert run("submit", "trace.txt").returncode == 0
    assert run("show", 1, "--trace").stdout.encode(errors="surrogateescape") == data


def test_the_user_is_the_login_name_unless_given(run, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ada")
    run("submit", "-", stdin=OPTIMAL)
    run("submit", "-", "--user", "bob", stdin=OPTIMAL)
    assert [each["user"] for each in run("history", "--format", "json").json] == ["bob", "ada"]


@pytest.mark.parametrize(
    "arguments",
    [("missing.txt",), ("-", "--user", " "), ("-", "--disks", 0), ("-", "--assignment", "none")],
)
def test_a_mistake_in_the_command_stores_nothing(run, arguments):
    finished = run("submit", *arguments, "--format", "json", stdin=OPTIMAL)
    assert (finished.returncode, list(finished.json)) == (2, ["error"])
    assert run("history", "--format", "json").json == []


def test_drafts_are_stored(run):
    answer = "<think>\nmoves = [[1, 0, 1]]\n</think>\nmoves = [[1, 0, 2]]\n"
    run("submit", "-", "--drafts", "--disks", 1, "--goal", "C", stdin=answer)
    assert len(run("show", 1, "--format", "json").json["drafts"]) == 1


@pytest.mark.parametrize("id", [0, 7, 10**30])
def test_an_unknown_id_is_named(run, id):
    assert f"there is no attempt {id} " in run("show", id).stderr
