"""A text keeps each copy's id, outlet and zone, and stays when an edit replaces it. Its readers get a table."""

from hashlib import blake2b, sha256
from pathlib import PurePath
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "003"
down_revision = "002"

_DOCUMENTS = "urn:eventgraph:document:"


def upgrade() -> None:
    copies = op.create_table(
        "copies",
        sa.Column("document", sa.Text, sa.ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("place", sa.LargeBinary(16), nullable=False),
        *(sa.Column(name, sa.Text) for name in ("path", "id", "title", "url")),
        sa.Column("metadata", sa.JSON(none_as_null=True)),
        sa.Column("utc_offset", sa.Integer),
    )
    op.create_index("copies_place", "copies", ["place"])
    for name in ("id", "url"):
        op.create_index(f"copies_{name}", "copies", [name], postgresql_using="hash")
    op.add_column("documents", sa.Column("saved", sa.Double))
    op.add_column("documents", sa.Column("is_misread", sa.Boolean))
    for name in ("digest", "replaced_by", "legacy_mark"):
        op.add_column("documents", sa.Column(name, sa.Text))
        op.create_index(f"documents_{name}", "documents", [name])
    _fill(copies)
    op.drop_table("origins")
    op.drop_index("documents_url", "documents")
    for name in ("id", "title", "url", "metadata"):
        op.execute(f"ALTER TABLE documents DROP COLUMN {name}")
    _move_readers()
    _empty_profiles()


def _move_readers() -> None:
    """Make a row of each line in the version of a document's graph."""
    readers = op.create_table(
        "readers",
        sa.Column("document", sa.Text, primary_key=True),
        sa.Column("schema", sa.Text, primary_key=True),
        sa.Column("reader", sa.Text, nullable=False),
        sa.Column("is_waiting", sa.Boolean, nullable=False),
    )
    connection = op.get_bind()
    graphs, terms = (sa.Table(name, sa.MetaData(), autoload_with=connection) for name in ("graphs", "terms"))
    named = sa.select(graphs.c.id, terms.c.value, graphs.c.version).join(terms, terms.c.id == graphs.c.id)
    for graph, iri, version in connection.execute(named.where(terms.c.value.startswith(_DOCUMENTS))).all():
        for line in (version or "").splitlines():
            reader, _, schema = line.partition(", schema ")
            row = {"document": iri.removeprefix(_DOCUMENTS), "schema": schema or "frame", "reader": reader}
            connection.execute(readers.insert(), row | {"is_waiting": reader == "waiting for corrections"})
        connection.execute(graphs.update().filter_by(id=graph).values(version=None))


def _empty_profiles() -> None:
    """Drop the index of occurrences. The store notes no version of that layer yet, so the next change rebuilds it."""
    op.execute("DELETE FROM keywords")
    op.drop_table("profiles")
    op.create_table(
        "profiles",
        sa.Column("position", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("key", "result", "summary")),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_index("profiles_key", "profiles", ["key"])


def _fill(copies: sa.Table) -> None:
    connection = op.get_bind()
    documents, origins = (sa.Table(name, sa.MetaData(), autoload_with=connection) for name in ("documents", "origins"))
    for key in connection.scalars(sa.select(documents.c.key)).all():
        document = connection.execute(documents.select().filter_by(key=key)).one()
        found = connection.execute(origins.select().filter_by(document=key).order_by(origins.c.path)).all()
        rows = [row | {"document": key, "number": number} for number, row in enumerate(_copies(document, found))]
        connection.execute(copies.insert(), rows)
        mark = sha256(document.text.encode()).hexdigest()[:24]
        added = {"digest": key, "saved": 0, "is_misread": False, "legacy_mark": mark}
        connection.execute(documents.update().filter_by(key=key), added)


def _copies(document: Any, origins: Any) -> list[dict[str, Any]]:
    """The copy that the graph describes comes first. Of the others' ids only a hash was kept."""

    def copy(path: str, name: str | None, details: Any) -> dict[str, Any]:
        own = {"title": details.title, "url": details.url, "metadata": details.metadata}
        return {"place": _place(path, name), "path": path or None, "id": name, **own}

    described = next((each for each in origins if each.place == _place(each.path, document.id)), None)
    rows = [copy(described.path if described else "", document.id, document)]
    for origin in origins:
        if origin.url != document.url or origin is not described:
            guesses = (document.id, PurePath(origin.path).name)
            name = next((each for each in guesses if origin.place == _place(origin.path, each)), None)
            rows.append(copy(origin.path, name, origin))
    return rows


def _place(path: str, name: str | None) -> bytes:
    return blake2b(f"{path}\0{name or ''}".encode(), digest_size=16).digest()
