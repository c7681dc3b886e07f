"""Every version of every assignment. What a definition means is the classroom's business."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import func, select

from hanoi_judge.errors import UsageError
from hanoi_judge.store.database import Store
from hanoi_judge.store.tables import assignments


@dataclass(frozen=True)
class AssignmentVersion:
    name: str
    version: int  # from 1
    definition: Mapping[str, Any]
    recorded_at: datetime


def add_assignment(store: Store, name: str, definition: Mapping[str, Any]) -> AssignmentVersion:
    """Each call makes a new version."""
    with store.writing() as connection:
        latest = connection.scalar(select(func.max(assignments.c.version)).filter_by(name=name))
        added = AssignmentVersion(name, (latest or 0) + 1, definition, datetime.now(UTC))
        connection.execute(assignments.insert(), vars(added))
    return added


def current_assignments(store: Store) -> dict[str, AssignmentVersion]:
    """The latest version of each, by name."""
    with store.reading() as connection:
        rows = connection.execute(assignments.select().order_by("name", "version")).all()
    return {row.name: AssignmentVersion(**row._asdict()) for row in rows}


def get_assignment(store: Store, name: str) -> AssignmentVersion:
    current = current_assignments(store)
    if name not in current:
        known = f"there are: {', '.join(current)}" if current else "add it with `assignment add`"
        raise UsageError(f"there is no assignment named {name}; {known}")
    return current[name]
