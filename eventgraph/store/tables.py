"""The store's tables. Every change here needs a script in migrations/."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Numeric,
    Table,
    Text,
)

# The newest migration. Opening a store that is up to date compares this and never imports Alembic.
REVISION = "003"
VERSION_TABLE = "eventgraph_version"

ID = BigInteger().with_variant(Integer(), "sqlite")  # there, only this spelling makes a key the row's own id
_IN_CODE_POINT_ORDER = Text().with_variant(Text(collation="C"), "postgresql")

metadata = MetaData()

# `encoding.py` explains the columns.
terms = Table(
    "terms",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("digest", LargeBinary(16), nullable=False),
    Column("head", _IN_CODE_POINT_ORDER, nullable=False),
    Column("number", Numeric),
    Column("value", _IN_CODE_POINT_ORDER, nullable=False),
    Index("terms_digest", "digest", unique=True),
)

quads = Table(
    "quads",
    metadata,
    *(Column(position, ID, primary_key=True) for position in "spog"),
    *(Index(f"quads_{order}", *order) for order in ("posg", "ospg", "gspo")),
    sqlite_with_rowid=False,
)

graphs = Table(
    "graphs",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),  # of the term that names it
    Column("version", Text),  # of what made it: an ontology's file or model, or the path of an imported one
)

predicates = Table(
    "predicates",
    metadata,
    Column("id", ID, primary_key=True, autoincrement=False),
    Column("quads", BigInteger, nullable=False),  # an estimate, for ordering joins
    # While none of its triples is in two graphs, the union of the graphs needs no check for duplicates.
    Column("repeats", Boolean, nullable=False),
)

# One row, which every change to the graph replaces: a query's plan holds for as long as the stamp does.
state = Table("state", metadata, Column("stamp", Text, nullable=False))

# Each text, whether it counts or is an earlier version. `texts.py` explains the columns.
documents = Table(
    "documents",
    metadata,
    Column("key", Text, primary_key=True),
    Column("date", DateTime),  # by the source's clock; each copy has the zone that it gave
    Column("text", Text, nullable=False),
    Column("digest", Text),
    Column("saved", Double),
    Column("replaced_by", Text),
    Column("is_misread", Boolean),
    Column("legacy_mark", Text),  # a hash of the text, for as long as only 0.1.0 has read its file
    *(Index(f"documents_{name}", name) for name in ("digest", "replaced_by", "legacy_mark")),
)

# Where each text was found, and under which id, title and address. No path ever reaches the graph.
copies = Table(
    "copies",
    metadata,
    Column("document", Text, ForeignKey("documents.key", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("place", LargeBinary(16), nullable=False),  # a digest of path and id, which can be of any length
    *(Column(name, Text) for name in ("path", "id", "title", "url")),
    Column("metadata", JSON(none_as_null=True)),
    Column("utc_offset", Integer),  # in minutes
    Index("copies_place", "place"),
    # The migration makes these two hashes on PostgreSQL, whose B-tree refuses a long value.
    Index("copies_id", "id"),
    Index("copies_url", "url"),
)

# What gave each document that has a graph its events. `readers.py` explains the columns.
readers = Table(
    "readers",
    metadata,
    Column("document", Text, primary_key=True),
    Column("schema", Text, primary_key=True),
    Column("reader", Text, nullable=False),
    Column("is_waiting", Boolean, nullable=False),
)

# What is compared across documents, in the order of `position`. `profiles.py` has the use of these two.
profiles = Table(
    "profiles",
    metadata,
    Column("position", _IN_CODE_POINT_ORDER, primary_key=True),
    Column("key", Text, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("result", "summary")),
    Column("content", LargeBinary, nullable=False),
    Index("profiles_key", "key"),
)

keywords = Table(
    "keywords",
    metadata,
    *(Column(name, _IN_CODE_POINT_ORDER, primary_key=True) for name in ("word", "position")),
    sqlite_with_rowid=False,
)

# Named texts that apply to the whole store, such as the user's corrections.
settings = Table("settings", metadata, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))
