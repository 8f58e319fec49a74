"""Terms, quads, graphs, and documents with their origins."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
IN_CODE_POINT_ORDER = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "terms",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.LargeBinary(16), nullable=False),
        sa.Column("head", IN_CODE_POINT_ORDER, nullable=False),
        sa.Column("number", sa.Numeric),
        sa.Column("value", IN_CODE_POINT_ORDER, nullable=False),
    )
    op.create_index("terms_digest", "terms", ["digest"], unique=True)
    op.create_table(
        "quads", *(sa.Column(position, ID, primary_key=True) for position in "spog"), sqlite_with_rowid=False
    )
    for order in ("posg", "ospg", "gspo"):
        op.create_index(f"quads_{order}", "quads", list(order))
    op.create_table("graphs", sa.Column("id", ID, primary_key=True, autoincrement=False), sa.Column("version", sa.Text))
    op.create_table(
        "predicates",
        sa.Column("id", ID, primary_key=True, autoincrement=False),
        sa.Column("quads", sa.BigInteger, nullable=False),
        sa.Column("repeats", sa.Boolean, nullable=False),
    )
    op.bulk_insert(op.create_table("state", sa.Column("stamp", sa.Text, nullable=False)), [{"stamp": ""}])
    op.create_table(
        "documents",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("id", sa.Text),
        sa.Column("title", sa.Text),
        sa.Column("date", sa.DateTime),
        sa.Column("url", sa.Text),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_index("documents_url", "documents", ["url"], postgresql_using="hash")
    op.create_table(
        "origins",
        sa.Column("place", sa.LargeBinary(16), primary_key=True),
        sa.Column("document", sa.Text, sa.ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("path", sa.Text, nullable=False),
        sa.Column("title", sa.Text),
        sa.Column("url", sa.Text),
    )
    op.create_index("origins_document", "origins", ["document"])
    op.create_table(
        "profiles",
        sa.Column("position", IN_CODE_POINT_ORDER, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("key", "result", "summary", "content")),
    )
    op.create_index("profiles_key", "profiles", ["key"])
    op.create_table(
        "keywords",
        *(sa.Column(name, IN_CODE_POINT_ORDER, primary_key=True) for name in ("word", "position")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "settings", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
