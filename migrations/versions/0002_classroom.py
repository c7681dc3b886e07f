"""Assignments, overrides, and what a course site says about an attempt."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("display_name", sa.Text))
    op.add_column("attempts", sa.Column("assignment", sa.Text))
    op.add_column("attempts", sa.Column("submitted_at", sa.Text))
    op.add_column("attempts", sa.Column("extra", sa.Text, nullable=False, server_default="{}"))
    op.create_index("ix_attempts_assignment", "attempts", ["assignment"])
    op.add_column("judgements", sa.Column("assignment_version", sa.Integer))
    op.create_table(
        "assignments",
        sa.Column("name", sa.Text),
        sa.Column("version", sa.Integer),
        sa.Column("definition", sa.Text, nullable=False),
        sa.Column("recorded_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("name", "version", name="pk_assignments"),
    )
    op.create_table(
        "overrides",
        sa.Column("assignment", sa.Text),
        sa.Column("user_key", sa.Text),
        sa.Column("recorded_at", sa.DateTime),
        sa.Column("user", sa.Text, nullable=False),
        sa.Column("points", sa.Double),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("author", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("assignment", "user_key", "recorded_at", name="pk_overrides"),
    )
