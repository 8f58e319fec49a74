"""The whole store into one file."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from rdflib import OWL, RDF, Literal
from rdflib.term import Node

from eventgraph.analysis.querying import Session
from eventgraph.analysis.search import selected_events
from eventgraph.analysis.selection import Selection
from eventgraph.documents.document import Document
from eventgraph.errors import ExportError
from eventgraph.events import Status
from eventgraph.formats.cells import BYTE_ORDER_MARK
from eventgraph.formats.event_rows import COLUMNS, event_csv
from eventgraph.formats.json_ld import json_ld
from eventgraph.formats.rdf_xml import rdf_xml
from eventgraph.formats.turtle import Statements, nquads, trig, turtle
from eventgraph.graph.vocabulary import CORRECTION_GRAPH, EG, META
from eventgraph.ingestion.output_files import first_bytes, output_file
from eventgraph.ingestion.stored_corrections import StoredCorrections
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
    return lambda store: write(chain(store.quads(), _corrections(store)))


def _corrections(store: SqlStore) -> Iterator[Sequence[Node]]:
    for rule in StoredCorrections(store).for_export():
        yield CORRECTION_GRAPH, EG.correction, Literal(str(rule)), CORRECTION_GRAPH


_RDF = {".nq": nquads, ".trig": trig, ".ttl": turtle, ".jsonld": json_ld, ".owl": _owl}
_WRITERS = {extension: _of_quads(write) for extension, write in _RDF.items()} | {".csv": _events_csv}


def export(database: Database, path: Path) -> None:
    """A file that is already there is replaced only when the new one is complete."""
    write = _WRITERS.get(path.suffix.lower())
    if write is None:
        raise ExportError(f"Cannot tell a format from the name {path.name!r}: end it in {', '.join(_WRITERS)}.")
    with output_file(database, path) as partial:
        _check_holds_no_news(path)
        with database.reading() as store, partial.open("w", encoding="utf-8", newline="") as file:
            file.writelines(write(store))


def _check_holds_no_news(path: Path) -> None:
    """Another store, or a table of articles that this store has not read, is no more to be replaced than an input."""
    start = first_bytes(path)
    if start.startswith(b"SQLite format 3"):
        raise ExportError(f"{str(path)!r} is a database, so it is not replaced. Choose another name.")
    is_export = start.removeprefix(BYTE_ORDER_MARK.encode()).startswith(",".join(COLUMNS[:3]).encode())
    if start and path.suffix.lower() == ".csv" and not is_export:
        from eventgraph.documents.files import read_documents  # slow to import

        if any(isinstance(item, Document) for item in read_documents(path)):
            raise ExportError(f"{str(path)!r} holds articles, so it is not replaced. Choose another name.")
