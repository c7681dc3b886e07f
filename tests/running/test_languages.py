from pathlib import Path

import pytest

from hanoi_judge.running import languages
from hanoi_judge.running.limits import Limits
from tests.classroom.course import folder, history, refusal, zipped
from tests.running.programs import (
    CPP,
    FUNCTION,
    JAVA,
    JAVASCRIPT,
    JS_FUNCTION,
    PYTHON,
    C,
    check,
    contained,
    needs,
    verdicts,
)

pytestmark = contained

CALL = 'hanoi({disks}, "A", "C", "B")'
ALL_OPTIMAL = dict.fromkeys((1, 2, 4), "optimal")
C_FUNCTION = C.partition("void main")[0]
C_MAIN = """
#include <stdlib.h>
#include "hanoi.h"
int main(int count, char **words) { hanoi(atoi(words[1]), 'A', 'C', 'B'); }
"""
JAVA_SOLVER = JAVA.partition("    public static void main")[0] + "}"
JAVA_MAIN = """
package edu.cs1.recursion;
class Main {
    public static void main(String[] n) { Towers.hanoi(Integer.parseInt(n[0]), "A", "C", "B"); }
}
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("my hanoi (1).py", PYTHON),
        pytest.param("-tower.C.c", C, marks=needs("gcc")),
        pytest.param("tower of hanoi.cpp", CPP, marks=needs("g++")),
        pytest.param("homework 3.java", JAVA, marks=needs("javac")),
        pytest.param("hanoi.js", JAVASCRIPT, marks=needs("node")),
        pytest.param(
            "page.js",
            JS_FUNCTION + 'hanoi(+prompt("Disks?"), "A", "C", "B"); alert("Done");',
            marks=needs("node"),
        ),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_one_file_needs_no_configuration(run, name, source):
    assert verdicts(check(run, source, "--disks", "1,2,4", name=f"./{name}")) == ALL_OPTIMAL


@pytest.mark.parametrize(
    "files",
    [
        {
            "towers.py": FUNCTION,
            "play.py": "from towers import hanoi\nhanoi(int(input()), 'A', 'C', 'B')",
            "test_towers.py": "import towers\nassert False",
            "README.md": "Move disk 1 from A to A",
        },
        pytest.param(
            {
                "src/main.c": C_MAIN,
                "src/hanoi.c": C_FUNCTION,
                "include/hanoi.h": "void hanoi(int, char, char, char);",
            },
            marks=needs("gcc"),
        ),
        pytest.param(
            {"main.c": C_MAIN.replace("hanoi.h", "hanoi.c"), "hanoi.c": C_FUNCTION},
            marks=needs("gcc"),
        ),
        pytest.param(
            {"src/Towers.java": JAVA_SOLVER, "Main.java": JAVA_MAIN}, marks=needs("javac")
        ),
    ],
    ids=["Python", "C", "included C", "Java"],
)
def test_several_files_make_one_program(run, files):
    assert verdicts(check(run, files, "--disks", "1,2,4")) == ALL_OPTIMAL


def test_a_zip_is_a_folder(run):
    files = {"hw/towers.py": FUNCTION, "hw/go.py": "from towers import *\nhanoi(3, 'A', 'C', 'B')"}
    Path("work.zip").write_bytes(zipped(files))
    assert run("check", "work.zip", "--run").returncode == 0


def test_of_two_programs_neither_is_chosen_by_its_output(run):
    result = check(run, {"first.py": PYTHON, "second.py": "print('hello')"})
    assert result["verdict"] == "unreadable"
    assert "first.py, second.py" in result["reason"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", FUNCTION),
        ("a.py", PYTHON),
        ("a.py", FUNCTION + "n = int(input())\nn = int(input())\nhanoi(2, 'B', 'A', 'C')"),
        (
            "a.py",
            "def hanoi(n, a, c, b):\n"
            "    return [*hanoi(n-1, a, b, c), (a, c), *hanoi(n-1, b, c, a)] if n else []",
        ),
        pytest.param("a.js", JAVASCRIPT.replace("argv[2]", "pid % 2"), marks=needs("node")),
        pytest.param(
            "a.js",
            "export const hanoi = (n, a, c, b) =>"
            "  n ? [...hanoi(n-1, a, b, c), {from: a, to: c}, ...hanoi(n-1, b, c, a)] : [];",
            marks=needs("node"),
        ),
    ],
    ids=["prints", "with a program", "with a trial", "returns", "JS prints", "JS returns"],
)
def test_a_call_is_judged_without_the_rest_of_the_file(run, name, source):
    result = check(run, source, "--call", CALL, "--disks", "1,2,4", "--goal", "C", name=name)
    assert verdicts(result) == ALL_OPTIMAL


def test_a_function_that_nothing_calls_is_pointed_to_the_option(run):
    result = check(run, FUNCTION)
    assert (result["verdict"], result["score"]) == ("unreadable", None)
    assert "--call" in result["reason"]


def test_a_command_serves_any_other_language(run):
    script = "h() { [ $1 = 0 ] || { h $(($1-1)) $2 $4 $3; echo $2 $3; h $(($1-1)) $4 $3 $2; }; }\n"
    options = "--command", "sh {file} {disks}", "--disks", "1,2,4"
    result = check(run, script + "h $1 A C B", *options, name="my $HOME.sh")
    assert verdicts(result) == ALL_OPTIMAL


def test_other_prompts_are_answered_by_input(run):
    source = FUNCTION + "name, pegs = input(), input().split()\nhanoi(int(input()), *pegs)"
    answers = "--input", "Al", "--input", r"A C B\n{disks}"
    assert verdicts(check(run, source, *answers, "--disks", "1,2,4")) == ALL_OPTIMAL
    assert "--input" in check(run, source)["headline"]


def test_nothing_is_run_unless_that_is_asked_for(run, tmp_path):
    Path("hanoi.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{PYTHON}")
    done = run("check", "hanoi.py")
    assert done.returncode == 2
    assert "--run" in done.stdout
    assert "without --run" in refusal(run("check", "hanoi.py", "--no-sandbox"))
    assert not Path("ran").exists()


def test_a_missing_compiler_is_the_judges_failure(run, monkeypatch):
    Path("hanoi.c").write_text(C)
    languages.find_tool.cache_clear()
    which = languages.shutil.which
    monkeypatch.setattr("shutil.which", lambda name: None if name == "gcc" else which(name))
    assert "apt install gcc" in refusal(run("submit", "hanoi.c", "--run"))
    graded = run("grade", "hanoi.c", "--run", "--disks", 3, "--format", "json")
    assert graded.returncode == 2
    assert "gcc" in graded.json[0]["error"]
    assert history(run) == []


def test_pauses_take_no_time_and_exit_is_at_hand(run, monkeypatch):
    monkeypatch.setattr(Limits, "wall_seconds", 5)
    source = "import os, time\ntime.sleep(60)\nos.system('sleep 60')\n" + PYTHON + "exit()"
    result = check(run, source)
    assert (result["verdict"], result["mishap"]) == ("optimal", None)


RETURNING = """
def hanoi(n, a, c, b):
    {}
    return [*hanoi(n-1, a, b, c), (a, c), *hanoi(n-1, b, c, a)] if n else []
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", RETURNING.format("print('called with', n)")),
        ("a.py", RETURNING.format("print('.', end='')")),
        ("a.py", FUNCTION + "    return 'Done'"),
        ("a.py", FUNCTION + "    return [], [], [*range(n, 0, -1)]"),
        ("a.py", FUNCTION + "    return [*range(n, 0, -1)]"),
        ("a.py", FUNCTION + "    return source, target, spare"),
        ("a.py", FUNCTION + "    return 2 ** n - 1, n"),
        (
            "a.py",
            RETURNING.replace("hanoi", "plan").format("")
            + "def hanoi(*a):\n    for move in plan(*a): print(*move)\n    return plan(*a)",
        ),
        pytest.param(
            "a.js",
            "function hanoi(n, a, c, b) { console.log('called with', n);"
            "  return n ? [...hanoi(n-1, a, b, c), [a, c], ...hanoi(n-1, b, c, a)] : []; }",
            marks=needs("node"),
        ),
    ],
    ids=["remarks", "dots", "a word", "pegs", "a peg", "names", "totals", "both", "JavaScript"],
)
def test_a_call_may_both_print_and_return(run, name, source):
    result = check(run, source, "--call", CALL, "--disks", "1,2,4", "--goal", "C", name=name)
    assert verdicts(result) == ALL_OPTIMAL


def test_a_call_that_prints_other_moves_than_it_returns_needs_a_person(run):
    source = RETURNING.format("n and print(f'Move disk {n} from {a} to {c}')")
    result = check(run, source, "--call", CALL, "--disks", 3)
    assert result["verdict"] == "unreadable"
    assert "what it returns is optimal" in result["reason"]


@pytest.mark.parametrize(
    "reading",
    [
        "import argparse\nargparse.ArgumentParser().parse_args()\nn = input()",
        "import fileinput\nn = next(fileinput.input())",
        "import sys\nif sys.argv[1:]: print('Usage: hanoi'); exit(1)\nn = input()",
    ],
    ids=["argparse", "fileinput", "its own test"],
)
def test_a_program_that_refuses_our_argument_runs_without_it(run, reading):
    source = f"{FUNCTION}{reading}\nhanoi(int(n), 'A', 'C', 'B')"
    assert verdicts(check(run, source, "--disks", "1,2,4")) == ALL_OPTIMAL


def test_one_that_needs_the_argument_keeps_it(run):
    source = FUNCTION + "import sys\nhanoi(int(sys.argv[1]), 'A', 'C', 'B')\nopen('absent')"
    assert verdicts(check(run, source, "--disks", "1,2,4")) == ALL_OPTIMAL


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": PYTHON.encode("utf-16")},
        {"Towers.py": FUNCTION, "main.py": "import towers\ntowers.hanoi(int(input()), *'ACB')"},
        pytest.param({"a.js": JAVASCRIPT.encode("utf-16")}, marks=needs("node")),
        pytest.param(
            {
                "Solver.js": JS_FUNCTION + "module.exports = hanoi;",
                "main.js": "require('./solver')(+process.argv[2], 'A', 'C', 'B');",
            },
            marks=needs("node"),
        ),
        pytest.param(
            {
                "main.c": C_MAIN.replace("hanoi.h", r"lib\hanoi.h").encode("utf-16"),
                "hanoi.c": C_FUNCTION.replace("stdio", "Stdio").replace("<conio.h>", '"Conio.h"'),
                "Lib/Hanoi.h": "void hanoi(int, char, char, char);".encode("utf-16"),
            },
            marks=needs("gcc"),
        ),
        pytest.param(
            {"Towers.java": JAVA.replace("cs1", "作业").replace("hanoi", "移动").encode("gbk")},
            marks=needs("javac"),
        ),
    ],
    ids=["Python in UTF-16", "an import", "JavaScript in UTF-16", "a require", "C", "Java in GBK"],
)
def test_files_may_come_from_windows(run, files):
    assert verdicts(check(run, files, "--disks", "1,2,4")) == ALL_OPTIMAL


@pytest.mark.parametrize("command", ["check", "submit"])
@pytest.mark.parametrize("path", ["work", "work.zip"])
@pytest.mark.parametrize("disks", ["3", "3,4"])
def test_source_in_a_folder_or_a_zip_is_pointed_to_the_option(run, command, path, disks):
    files = {"towers.py": FUNCTION, "go.py": PYTHON}
    folder(files, "work")
    Path("work.zip").write_bytes(zipped(files))
    assert "--run`" in run(command, path, "--disks", disks).stdout


@needs("gcc")
def test_a_visual_studio_project_builds_with_its_own_headers(run):
    files = {
        "hanoi.c": '#include "stdafx.h"\n' + C,
        "stdafx.h": '#include "targetver.h"\n#include <tchar.h>\n',
        "targetver.h": "#include <SDKDDKVer.h>\n",
    }
    assert verdicts(check(run, files, "--disks", "1,2,4")) == ALL_OPTIMAL


@needs("gcc")
def test_c_may_hold_and_clear_the_screen_without_the_header_for_that(run):
    source = C.replace("#include <conio.h>", "")
    assert verdicts(check(run, {"a.c": source}, "--disks", "1,2,4")) == ALL_OPTIMAL
