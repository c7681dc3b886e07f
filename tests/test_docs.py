"""The manual's examples are run, and its links followed."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def pages_with(language):
    return [name for name, page in PAGES.items() if blocks(page, language)]


@pytest.mark.parametrize("name", pages_with("console"))
def test_commands_print_the_lines_shown_in_that_order(run, name):
    shutil.copytree(ROOT / "sample_traces", "sample_traces")
    for example in "".join(blocks(PAGES[name], "console")).split("$ hanoi-judge ")[1:]:
        command, *shown = example.splitlines()
        done = run(*shlex.split(command))
        assert done.returncode in (0, 1), done.stderr
        printed = iter(done.stdout.splitlines())
        assert [line for line in shown if line not in printed] == [], done.stdout


@pytest.mark.parametrize("name", pages_with("python"))
def test_python_examples_hold(name):
    for example in blocks(PAGES[name], "python"):
        assert "assert " in example
        exec(example, {})


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(
        r"^    (.* pytest)$", PAGES["README.md"].read_text("utf-8"), re.MULTILINE
    )
    assert command in (ROOT / ".ci/run").read_text()
