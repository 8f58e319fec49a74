"""A document keeps its file's other columns."""

import sqlalchemy as sa
from alembic import op

revision = "002"
down_revision = "001"


def upgrade() -> None:
    for table in ("documents", "origins"):
        op.add_column(table, sa.Column("metadata", sa.JSON))
