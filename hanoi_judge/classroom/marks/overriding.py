"""Set a student's points by hand."""

from collections.abc import Callable

from hanoi_judge.classroom.assignments.assignment import Assignment
from hanoi_judge.classroom.marks.dossiers import find_dossiers
from hanoi_judge.classroom.marks.standings import standings_of
from hanoi_judge.errors import UsageError
from hanoi_judge.store.database import Store
from hanoi_judge.store.overrides import Override, add_override
from hanoi_judge.store.users import login_name, with_nearest


def override(
    store: Store,
    assignment: Assignment,
    user: str,
    points: float | None,
    reason: str,
    warn: Callable[[str], None],
) -> Override:
    """With no points, the override that is in force is withdrawn."""
    key, dossiers = assignment.roster.key, find_dossiers(store, assignment)
    own_dossiers = [dossier for dossier in dossiers if key(dossier.user) == key(user)]
    own = next(standings_of(store, assignment, own_dossiers), None)
    if points is not None:
        assignment.check_on_roster(user)
        if not 0 <= points <= assignment.points:
            raise UsageError(f"--points must be from 0 to {assignment.points:g}")
        points = round(points, 2)
    elif not (own and own.override):
        raise UsageError(f"{user} has no override in {assignment.name}")
    if not own:
        known = (dossier.user for dossier in dossiers)
        warn(f"{with_nearest(user, known)} has no attempt; check the id")
    # Under the id that the attempts have, it follows them through a change of roster.
    if own and own.counted and not own.counted.is_shared:
        user = own.counted.attempt.user
    return add_override(store, assignment.key, user, points, reason, login_name())
