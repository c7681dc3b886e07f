"""Grade one submission inside a Gradescope autograder."""

import json
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hanoi_judge.classroom.archives import folder_files
from hanoi_judge.classroom.assignments import Assignment, read_assignment
from hanoi_judge.classroom.bundles import Finding, find_trace
from hanoi_judge.classroom.submitting import Marker
from hanoi_judge.errors import UsageError
from hanoi_judge.judging.examination import unreadable
from hanoi_judge.reading.options import Options


class Run(NamedTuple):
    assignment: Assignment
    finding: Finding
    days_late: int | None
    points: float | None


def grade_submission(assignment_file: Path, root: Path) -> Run:
    """The file is an assignment's TOML, or the JSON that an autograder zip carries."""
    if assignment_file.suffix == ".json":
        assignment = Assignment.from_fields(json.loads(assignment_file.read_bytes()))
    else:
        assignment = read_assignment(assignment_file)
    user, sent = _sender(root / "submission_metadata.json", assignment)
    options = assignment.options(user, Options())
    if files := folder_files(root / "submission"):
        finding = find_trace(files, options, Marker(assignment).mark)
    else:
        finding = Finding("submission", None, unreadable("no file was handed in", options))
    days = assignment.days_late(user, sent)
    return Run(assignment, finding, days, assignment.points_for(finding.result.score, days))


def _sender(metadata: Path, assignment: Assignment) -> tuple[str, datetime | None]:
    """The time is the submission's own: an autograder can be run again weeks later."""
    about = json.loads(metadata.read_bytes()) if metadata.exists() else {}
    ids = [str(u[key]) for u in about.get("users", []) for key in ("sid", "email") if u.get(key)]
    user = next(filter(assignment.roster.admits, ids), None)
    if user is None and assignment.dealer:
        raise UsageError(f"there is no puzzle for the sender ({', '.join(ids)}); check the roster")
    sent = about.get("created_at")
    return user or "", datetime.fromisoformat(sent) if sent else None
