"""Attempts, their bytes and their judgements."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "contents",
        sa.Column("digest", sa.Text),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_contents"),
    )
    op.create_table(
        "chunks",
        sa.Column("digest", sa.Text),
        sa.Column("number", sa.Integer),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("digest", "number", name="pk_chunks"),
        sa.ForeignKeyConstraint(
            ["digest"], ["contents.digest"], name="fk_chunks_digest", ondelete="CASCADE"
        ),
    )
    op.create_table(
        "attempts",
        sa.Column("id", sa.Integer),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("user", sa.Text, nullable=False),
        sa.Column("user_key", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("digest", sa.Text),
        sa.Column("recorded_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_attempts"),
        sa.UniqueConstraint("fingerprint", name="uq_attempts_fingerprint"),
        sa.ForeignKeyConstraint(["digest"], ["contents.digest"], name="fk_attempts_digest"),
        sqlite_autoincrement=True,
    )
    # PostgreSQL's default kind of index refuses a value of more than 2,700 bytes.
    op.create_index("ix_attempts_user_key", "attempts", ["user_key"], postgresql_using="hash")
    op.create_index("ix_attempts_digest", "attempts", ["digest"])
    op.create_index("ix_attempts_recorded_at", "attempts", ["recorded_at"])
    op.create_table(
        "judgements",
        sa.Column("attempt_id", sa.Integer),
        sa.Column("judged_at", sa.DateTime),
        sa.Column("judge_version", sa.Text, nullable=False),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("score", sa.Double),
        sa.Column("options", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("attempt_id", "judged_at", name="pk_judgements"),
        sa.ForeignKeyConstraint(
            ["attempt_id"], ["attempts.id"], name="fk_judgements_attempt_id", ondelete="CASCADE"
        ),
    )
