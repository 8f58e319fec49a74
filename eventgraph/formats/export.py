"""The whole store into one file."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from uuid import uuid4

from rdflib import OWL, RDF
from rdflib.term import Node

from eventgraph.analysis.querying import Session
from eventgraph.analysis.search import selected_events
from eventgraph.analysis.selection import Selection
from eventgraph.errors import ExportError
from eventgraph.events import Status
from eventgraph.formats.cells import BYTE_ORDER_MARK
from eventgraph.formats.event_rows import event_csv
from eventgraph.formats.json_ld import json_ld
from eventgraph.formats.rdf_xml import rdf_xml
from eventgraph.formats.turtle import Statements, nquads, trig, turtle
from eventgraph.graph.vocabulary import META
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore


def _events_csv(store: SqlStore) -> Iterator[str]:
    yield BYTE_ORDER_MARK
    with closing(Session(store)) as session:
        yield from event_csv(each.to_dict() for each in selected_events(session, Selection(), list(Status)))


def _owl(quads: Statements) -> Iterator[str]:
    """OWL wants each property declared, and the ontology cannot know a user's columns."""

    def declared() -> Iterator[Sequence[Node]]:
        columns: set[Node] = set()
        for quad in quads:
            columns.update([quad[1]] if str(quad[1]).startswith(META) else ())
            yield quad
        yield from ((column, RDF.type, OWL.AnnotationProperty) for column in sorted(columns, key=str))

    return rdf_xml(declared())


def _of_quads(write: Callable[[Statements], Iterator[str]]) -> Callable[[SqlStore], Iterator[str]]:
    return lambda store: write(store.quads())


_RDF = {".nq": nquads, ".trig": trig, ".ttl": turtle, ".jsonld": json_ld, ".owl": _owl}
_WRITERS = {extension: _of_quads(write) for extension, write in _RDF.items()} | {".csv": _events_csv}


def export(database: Database, path: Path) -> None:
    """A file that is already there is replaced only when the new one is complete."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise ExportError(f"Cannot tell a format from the name {path.name!r}: end it in {', '.join(_WRITERS)}.")
    target = Path(os.path.realpath(path))
    if database.path and target == database.path.resolve():
        raise ExportError(f"{str(path)!r} is the store itself; export it under another name.")
    partial = target.with_name(f".eventgraph-{uuid4().hex}.partial")
    try:
        with database.reading() as store, partial.open("x", encoding="utf-8", newline="") as file:
            file.writelines(write(store))
        partial.replace(target)
    except OSError as error:
        raise ExportError(f"Cannot write {str(path)!r}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            partial.unlink()
