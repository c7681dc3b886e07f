import sys
from pathlib import Path
from typing import Annotated

import typer

from hanoi_judge.classroom.assignments import Assignment, add_version, load_assignment
from hanoi_judge.classroom.roster import Student
from hanoi_judge.cli.options import DbOption, Format, FormatOption, RowFormat, RowFormatOption
from hanoi_judge.errors import UsageError
from hanoi_judge.reports import handouts
from hanoi_judge.reports.data import to_json
from hanoi_judge.reports.files import write_file
from hanoi_judge.reports.grades import print_records
from hanoi_judge.reports.text import visible
from hanoi_judge.store.assignments import current_assignments
from hanoi_judge.store.database import open_store

command = typer.Typer(help="Add an assignment, hand it out, or build its autograder.")

NameArgument = Annotated[str, typer.Argument(help="The assignment's name.")]
HEADER = "name", "version", "points", "disks", "students", "personal", "counts", "due"


@command.command()
def add(
    file: Annotated[Path, typer.Argument(help="The assignment, in TOML.")],
    output: FormatOption = Format.TEXT,
    db: DbOption = None,
) -> None:
    """Add an assignment, or a new version of one."""
    with open_store(db) as store:
        added = add_version(store, file)
    students = len(added.roster.students)
    roster = f"{students:,} on the roster" if students else "no roster"
    line = f"added {added.name}, version {added.version}: {added.points:g} points, {roster}"
    print(to_json(_fields(added)) if output is Format.JSON else visible(line))


@command.command("list")
def list_(output: RowFormatOption = RowFormat.TEXT, db: DbOption = None) -> None:
    """List the current version of each assignment."""
    with open_store(db) as store:
        current = current_assignments(store).values()
    records = [_fields(Assignment.from_fields(each.definition, each.version)) for each in current]
    print_records(HEADER, records, output)
    if not records:
        print("there are no assignments; add one with `assignment add`", file=sys.stderr)


@command.command("handouts")
def handouts_(
    name: NameArgument,
    users: Annotated[
        list[str] | None, typer.Option("--user", metavar="ID", help="By default, the roster.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write a file for each.")] = None,
    output: RowFormatOption = RowFormat.TEXT,
    db: DbOption = None,
) -> None:
    """Draw each student's puzzle."""
    with open_store(db) as store:
        assignment = load_assignment(store, name)
    students = [_student(assignment, user) for user in users or ()] or assignment.roster.students
    if not students:
        raise UsageError(f"{name} has no roster; name the students with --user")
    if out:
        handouts.write_handouts(out, assignment, students)
    if out or output is not RowFormat.TEXT:
        records = [handouts.handout_fields(assignment, student) for student in students]
        print_records(list(records[0]), records, output)
    else:
        print("\n".join(handouts.handout(assignment, student) for student in students), end="")


@command.command()
def autograder(
    name: NameArgument,
    out: Annotated[Path, typer.Option(metavar="FILE")] = Path("autograder.zip"),
    db: DbOption = None,
) -> None:
    """Build a Gradescope autograder for the assignment."""
    from hanoi_judge.classroom.autograder import autograder_zip

    with open_store(db) as store:
        write_file(out, autograder_zip(load_assignment(store, name)))
    print(visible(f"wrote {out}; upload it under Configure Autograder"), file=sys.stderr)


def _student(assignment: Assignment, user: str) -> Student:
    assignment.check_on_roster(user)
    return assignment.roster.find(user) or Student(user)


def _fields(assignment: Assignment) -> dict[str, object]:
    """Never the seed."""
    definition = assignment.definition
    return {
        "name": assignment.name,
        "version": assignment.version,
        "points": assignment.points,
        "disks": definition.puzzle.disks,
        "students": len(assignment.roster.students),
        "personal": assignment.dealer is not None,
        "counts": definition.counts,
        "due": definition.due and definition.due.isoformat(timespec="seconds"),
    }
