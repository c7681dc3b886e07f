"""Assignments and downloads for the classroom's tests."""

import csv
import io
import zipfile
from pathlib import Path

GOOD = "1 2\n1 3\n2 3\n"
SLOW = "1 2\n1 3\n2 1\n1 3\n"
ILLEGAL = "1 2\n1 2\n2 3\n"
SOURCE = 'def hanoi(n, a, b, c):\n    print(f"{a} {c}")\n'
TWO_DISKS = '[puzzle]\ndisks = 2\nstart = "A"\ngoal = "C"\n'


def add(run, keys="", tables=TWO_DISKS, roster=None):
    """Add a version of the assignment hw, which is worth 10 points."""
    if roster is not None:
        Path("roster.csv").write_text(roster, encoding="utf-8")
        keys += '\nroster = "roster.csv"'
    Path("hw.toml").write_text(f'name = "hw"\npoints = 10\n{keys}\n{tables}', encoding="utf-8")
    return run("assignment", "add", "hw.toml")


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def folder(files, name="class"):
    for path, content in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def grade(run, files, *options, name="download.zip"):
    """The results of grading a zip of the files under hw."""
    Path(name).write_bytes(zipped(files))
    done = run("grade", name, "--assignment", "hw", "--format", "json", *options)
    assert done.returncode == 0, done.stderr
    return done.json


def standings(run):
    done = run("gradebook", "--assignment", "hw", "--format", "json")
    assert done.returncode == 0, done.stderr
    return {row["user"]: row for row in done.json}


def points(run):
    return {user: row["points"] for user, row in standings(run).items()}


def picked(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def read_csv(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text(encoding="utf-8-sig"))))


def blackboard(user, time, original="out.txt"):
    return f"Hanoi_{user}_attempt_{time}_{original}"
