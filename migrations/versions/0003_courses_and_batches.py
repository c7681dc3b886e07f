"""Courses, batches and retractions; and fingerprints that do not depend on a file's path.

The fingerprints are those of `hanoi_judge.batches.identity` at this revision. They are worked out
here again, since a migration must not change when that module does.
"""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

PAGE = 5000
READING = ("template", "peg_names", "encoding")
PUZZLE = ("disks", "pegs", "start", "goal", "rule", "problem")
RECORD = re.compile(r"(?is)(.*\.(?:jsonl|ndjson)):(\d+)")
GRADED = "length(fingerprint) = 64"  # `submit` gave shorter, random ones


def upgrade() -> None:
    _add_courses()
    _add_batches()
    _fill_batches()
    _add_digests_and_disks()
    _renew_fingerprints()


def _course() -> sa.Column[str]:
    return sa.Column("course", sa.Text, nullable=False, server_default="")


def _add_courses() -> None:
    op.add_column("attempts", _course())
    keys = {
        "assignments": ["course", "name", "version"],
        "overrides": ["course", "assignment", "user_key", "recorded_at"],
    }
    for name, key in keys.items():
        op.add_column(name, _course())
        with op.batch_alter_table(name) as table:
            table.drop_constraint(f"pk_{name}", type_="primary")
            table.create_primary_key(f"pk_{name}", key)


def _add_batches() -> None:
    op.add_column("attempts", sa.Column("predecessor", sa.Text))
    op.create_index("ix_attempts_predecessor", "attempts", ["predecessor"])
    op.add_column(
        "attempts", sa.Column("is_retracted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_table(
        "batches",
        sa.Column("id", sa.Integer),
        sa.Column("fingerprint", sa.Text, nullable=False),
        _course(),
        sa.Column("assignment", sa.Text),
        sa.Column("recorded_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_batches"),
        sa.UniqueConstraint("fingerprint", name="uq_batches_fingerprint"),
    )
    op.create_table(
        "sightings",
        sa.Column("attempt_id", sa.Integer),
        sa.Column("batch_id", sa.Integer),
        sa.Column("saved_at", sa.DateTime),
        sa.Column("packed_at", sa.DateTime),
        sa.PrimaryKeyConstraint("attempt_id", "batch_id", name="pk_sightings"),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_sightings_attempt_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["batch_id"], ["batches.id"], name="fk_sightings_batch_id"),
    )
    op.create_table(
        "retractions",
        sa.Column("target", sa.Text),
        sa.Column("recorded_at", sa.DateTime),
        sa.Column("is_undone", sa.Boolean, nullable=False),
        sa.Column("scope", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("target", "recorded_at", name="pk_retractions"),
    )
    op.create_table(
        "purges",
        sa.Column("recorded_at", sa.DateTime),
        sa.PrimaryKeyConstraint("recorded_at", name="pk_purges"),
    )


def _fill_batches() -> None:
    """The runs of `grade` were not recorded, so what belongs together becomes one batch."""
    add_batch = sa.text("""
        INSERT INTO batches (id, fingerprint, assignment, recorded_at)
        SELECT :batch, fingerprint, assignment, recorded_at FROM attempts WHERE id = :id
    """)
    add_sighting = sa.text("INSERT INTO sightings (attempt_id, batch_id) VALUES (:id, :batch)")
    connection = op.get_bind()
    numbers: dict[tuple[str, str], int] = {}
    for rows in _graded_attempts():
        sightings = []
        for row in rows:
            origin = _origin(row)
            is_first = origin not in numbers
            sightings.append({"id": row.id, "batch": numbers.setdefault(origin, len(numbers) + 1)})
            if is_first:
                connection.execute(add_batch, sightings[-1])
        connection.execute(add_sighting, sightings)


def _origin(row: Any) -> tuple[str, str]:
    """Its assignment, or else its data set, or else its folder."""
    if row.assignment:
        return "assignment", row.assignment
    record = RECORD.fullmatch(row.source)
    return ("data set", record[1]) if record else ("folder", row.source.rpartition("/")[0])


def _add_digests_and_disks() -> None:
    connection = op.get_bind()
    op.add_column("assignments", sa.Column("digest", sa.Text))
    one = "name = :name AND version = :version"
    for key in (
        connection.execute(sa.text("SELECT name, version FROM assignments")).mappings().all()
    ):
        text = connection.scalar(
            sa.text(f"SELECT definition FROM assignments WHERE {one}"), {**key}
        )
        update = sa.text(f"UPDATE assignments SET digest = :digest WHERE {one}")
        connection.execute(update, {**key, "digest": _hash(json.loads(text))})

    op.add_column("judgements", sa.Column("disks", sa.Integer))
    disks = {
        "sqlite": "json_extract(result, '$.disks')",
        "postgresql": """nullif(substring(result from '"disks": ?(\\d+|null)'), 'null')::integer""",
    }
    connection.exec_driver_sql(f"UPDATE judgements SET disks = {disks[connection.dialect.name]}")


class _DataSet:
    """The records that were stored from one path.

    A second file at the path shows by a line number that does not rise. Only the lines in which it
    differed were stored, so it takes the others from the files before it.
    """

    def __init__(self, name: str, series: Counter[str]) -> None:
        self.name, self.series = name, series
        self.lines: dict[int, tuple[str, bool]] = {}  # each one's key, and whether it has a trace
        self.line, self.seed, self.last, self.broken = 0, "", "", 0

    def add(self, line: int, key: str, has_trace: bool) -> tuple[str, str | None]:
        if line <= self.line:
            self.line, self.last, self.broken = 0, "", 0
        for passed in range(self.line + 1, line):
            if passed in self.lines:
                self._link(*self.lines[passed])
        self.line, self.lines[line] = line, (key, has_trace)
        return self._link(key, has_trace)

    def _link(self, key: str, has_trace: bool) -> tuple[str, str | None]:
        if not self.last:
            seed = _hash([self.name, key])
            self.last = _hash([seed, self.series[seed]])
            self.series[seed] += 1
        if not has_trace:
            self.broken += 1
            return _hash([self.last, key, self.broken]), None
        before, self.last, self.broken = self.last, _hash([self.last, key]), 0
        return self.last, before


def _renew_fingerprints() -> None:
    copies: Counter[str] = Counter()
    data_sets: defaultdict[str, dict[str, _DataSet]] = defaultdict(dict)
    update = sa.text("UPDATE attempts SET fingerprint = :new, predecessor = :before WHERE id = :id")
    for rows in _graded_attempts():
        changes = []
        for row in rows:
            source, before = _text(row.source), None
            if record := RECORD.fullmatch(source):
                name = record[1].rpartition("/")[2]
                own = data_sets[row.assignment].setdefault(record[1], _DataSet(name, copies))
                new, before = own.add(int(record[2]), _key(row), bool(row.digest))
            else:
                key = _hash([source.rpartition("/")[2], _key(row)])
                new = _hash([key, copies[key]])
                copies[key] += 1
            changes.append({"id": row.id, "new": new, "before": before})
        op.get_bind().execute(update, changes)


def _graded_attempts() -> Iterator[list[Any]]:
    """With the options that each was first judged under."""
    query = sa.text(f"""
        SELECT id, assignment, user_key, display_name, source, submitted_at, digest,
            (SELECT options FROM judgements WHERE attempt_id = id ORDER BY judged_at LIMIT 1)
            AS options
        FROM attempts WHERE {GRADED} AND id > :last ORDER BY id LIMIT {PAGE}
    """)
    last = 0
    while rows := list(op.get_bind().execute(query, {"last": last})):
        yield rows
        last = rows[-1].id


def _key(row: Any) -> str:
    options = json.loads(row.options)
    names = READING if row.assignment else PUZZLE + READING
    return _hash(
        {
            "course": "",
            "assignment": row.assignment and _text(row.assignment),
            "user": _text(row.user_key),
            "name": row.display_name and _text(row.display_name),
            "submitted_at": row.submitted_at,
            "sha256": row.digest,
            "stated": {name: options[name] for name in names if options.get(name) is not None},
        }
    )


def _text(stored: str) -> str:
    return re.sub("\ufffd([0-9a-f]{4})", lambda escape: chr(int(escape[1], 16)), stored)


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
