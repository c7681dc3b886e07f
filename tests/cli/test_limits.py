"""Hostile input, in a real process with 1 GB of memory. Each must end in a verdict."""

import gzip
import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.helpers import COMMAND

resource = pytest.importorskip("resource")


def check(path, **how):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    command = [*COMMAND, "check", path, "--format", "json"]
    return json.loads(
        subprocess.run(command, capture_output=True, preexec_fn=cap_memory, **how).stdout
    )


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (lambda: "[" * 5_000_000, "unreadable"),
        (lambda: '{"choices": [' + "[" * 1_000_000, "unreadable"),
        (lambda: "<html>" + "<div>" * 1_000_000, "unreadable"),
        (lambda: "{\\rtf1" + "{" * 500_000, "unreadable"),
        (lambda: "<answer>1" * 500_000, "unreadable"),
        (lambda: "moves = [" * 500_000, "unreadable"),
        (lambda: "moves = [" + "[1, 0, 2], [1, 2, 0], " * 200_000, "incomplete"),
        (lambda: "9" * 100_000 + "\nA -> B\nA -> C\nB -> C\n", "optimal"),
        (lambda: f"Move disk 1 from A to B\nMove disk {'9' * 4000} from A to C\n", "illegal"),
        (lambda: "-" * 100_000_000, "unreadable"),
        (lambda: "A->B B->A " * 2_000_000, "incomplete"),
    ],
)
def test_hostile_text(text, verdict):
    Path("trace.txt").write_text(text())
    assert check("trace.txt")["verdict"] == verdict


def test_a_file_past_the_limit():
    with Path("trace.txt").open("wb") as file:
        file.truncate(3 << 30)
    assert "2 GiB" in check("trace.txt")["reason"]


def test_an_endless_pipe():
    with subprocess.Popen(["yes", "A -> B"], stdout=subprocess.PIPE) as endless:
        assert "2 GiB" in check("-", stdin=endless.stdout)["reason"]
        endless.kill()


def test_a_gzip_bomb():
    Path("trace.gz").write_bytes(gzip.compress(b"\n" * (64 << 20)) * 40)
    assert "2 GiB" in check("trace.gz")["reason"]


@pytest.mark.parametrize("part", ["word/document.xml", "xl/worksheets/sheet1.xml"])
def test_an_office_bomb(part):
    with zipfile.ZipFile("trace.zip", "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("[Content_Types].xml", "")
        package.writestr(part, b"<a/>" * 10_000_000)
    assert "32 MiB" in check("trace.zip")["reason"]
