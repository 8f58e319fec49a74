"""Copying every table of one store into an empty one, of either database."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Table, delete, insert, select, type_coerce
from sqlalchemy.types import NullType

from eventgraph.store.encoding import storable
from eventgraph.store.quads import SqlStore
from eventgraph.store.tables import documents, graphs, metadata, quads, settings, state, terms

_ROWS_A_WRITE = 10_000
_TEXTS_A_WRITE = 200


def is_empty(store: SqlStore) -> bool:
    return not any(store.connection.execute(select(each).limit(1)).first() for each in (graphs, documents, settings))


def copy_tables(source: SqlStore, target: SqlStore) -> None:
    target.connection.execute(delete(state))
    for table in metadata.sorted_tables:
        if table in (terms, quads):
            _copy_large(source, target, table)
            continue
        with source.connection.execute(select(table), execution_options={"yield_per": _TEXTS_A_WRITE}) as found:
            for rows in found.mappings().partitions(_TEXTS_A_WRITE):
                target.connection.execute(insert(table), list(map(dict, rows)))


def _copy_large(source: SqlStore, target: SqlStore, table: Table) -> None:
    """Values go from driver to driver: SQLAlchemy would be slow, and would round SQLite's numbers."""
    raw = select(*(type_coerce(column, NullType()) for column in table.c))
    with source.connection.execute(raw, execution_options={"yield_per": _ROWS_A_WRITE}) as found:
        for rows in found.partitions(_ROWS_A_WRITE):
            plain = list(map(_term if table is terms else tuple, rows))
            target.backend.insert_new(target.connection, table, plain)


def _term(row: Sequence[Any]) -> tuple[Any, ...]:
    term_id, digest, head, number, value = row
    return term_id, digest, head, None if number is None else storable(number), value
