"""Terms, quads, graphs, and documents with their origins."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "terms",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.LargeBinary(16), nullable=False),
        sa.Column("kind", sa.SmallInteger, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("datatype", sa.Text),
        sa.Column("language", sa.Text),
        sa.Column("number", sa.Double),
        sa.Column("time", sa.Double),
    )
    op.create_index("terms_digest", "terms", ["digest"], unique=True)
    op.create_table(
        "quads", *(sa.Column(position, sa.Integer, primary_key=True) for position in "spog"), sqlite_with_rowid=False
    )
    for order in ("posg", "ospg", "gspo"):
        op.create_index(f"quads_{order}", "quads", list(order))
    op.create_table(
        "graphs",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("version", sa.Text),
        sa.Column("repeats_triples", sa.Boolean, nullable=False),
    )
    op.create_table(
        "documents",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("title", sa.Text),
        sa.Column("date", sa.DateTime),
        sa.Column("url", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_index("documents_url", "documents", ["url"])
    op.create_table(
        "origins",
        sa.Column("path", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("document", sa.Text, sa.ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("title", sa.Text),
        sa.Column("url", sa.Text),
    )
    op.create_index("origins_document", "origins", ["document"])
