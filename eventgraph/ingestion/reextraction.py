"""Stored texts that another model read, read again."""

from collections.abc import Iterable
from contextlib import closing

from eventgraph.events import Extraction
from eventgraph.graph.layers import Layer, readers_of
from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.ingestion.reports import IngestReport
from eventgraph.ingestion.spool import Spool
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.shelf import Shelf
from eventgraph.workers import extract_all


def reextract(
    database: Database, reader: Reader, workers: int, on_progress: Progress | None, only: str | None = None
) -> IngestReport:
    """With `only`, just the documents whose events of this schema have that reader."""
    with closing(Spool()) as spool:
        with database.writing() as store:
            load_ontologies(store, reader)
            shelf, versions = Shelf(store.connection), store.versions()
            read_by = {key: readers_of(versions.get(document_iri(key))).get(reader.schema) for key in shelf.all_keys()}
            stale = (shelf.get(key) for key, by in read_by.items() if by != str(reader) and only in (None, by))
            spool.fill(filter(None, stale))
        updated, timeouts = _rewrite(
            database, reader, batches(extract_all(spool.firsts(), reader, workers), spool.size, on_progress)
        )
    database.tidy()
    return IngestReport(0, updated, len(read_by) - spool.size, (), timeouts)


def _rewrite(database: Database, reader: Reader, lots: Iterable[list[Extraction]]) -> tuple[int, int]:
    updated = timeouts = 0
    for batch in lots:
        with database.writing() as store:
            # One that has been removed or edited meanwhile must not come back.
            current = [each for each in batch if Shelf(store.connection).get(each.document.key) == each.document]
            write_graphs(store, current, Layer(reader.schema, str(reader)))
        updated += len(current)
        timeouts += sum(each.solver_timeouts for each in current)
    return updated, timeouts
