"""The store's tables. Every change here needs a script in migrations/."""

from sqlalchemy import (
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    Table,
    Text,
)

# The newest migration. Opening a store that is up to date compares this and never imports Alembic.
REVISION = "0001"
VERSION_TABLE = "eventgraph_version"

metadata = MetaData()

terms = Table(
    "terms",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("digest", LargeBinary(16), nullable=False),
    Column("kind", SmallInteger, nullable=False),
    Column("value", Text, nullable=False),
    Column("datatype", Text),
    Column("language", Text),
    Column("number", Double),
    Column("time", Double),  # seconds since 1970
    Index("terms_digest", "digest", unique=True),
)

quads = Table(
    "quads",
    metadata,
    *(Column(position, Integer, primary_key=True) for position in "spog"),
    *(Index(f"quads_{order}", *order) for order in ("posg", "ospg", "gspo")),
    sqlite_with_rowid=False,
)

graphs = Table(
    "graphs",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # of the term that names it
    Column("version", Text),  # of what made it: a model, or the ontology's file
    # While no graph repeats another's triple, their union needs no check for duplicates.
    Column("repeats_triples", Boolean, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    Column("key", Text, primary_key=True),
    Column("id", Text),
    Column("title", Text),
    Column("date", DateTime),
    Column("url", Text),
    Column("text", Text, nullable=False),
    Index("documents_url", "url"),
)

# Where each document was found, and under which title and address. No path ever reaches the graph.
origins = Table(
    "origins",
    metadata,
    Column("path", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("document", Text, ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
    Column("title", Text),
    Column("url", Text),
    Index("origins_document", "document"),
)
