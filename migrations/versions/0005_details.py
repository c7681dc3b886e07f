"""Let listings read little: not the bulk of a result, nor a roster. Earlier results stay whole."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("judgements", sa.Column("details", sa.Text))
    op.create_index(
        "ix_assignments_added", "assignments", ["course", "name", "version", "recorded_at"]
    )
