"""Stored texts that another model read, read again."""

from eventgraph.graph.layers import Layer, readers_of
from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches, in_order_of_publication
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.ingestion.reports import IngestReport
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.shelf import Shelf
from eventgraph.workers import extract_all


def reextract(
    database: Database, reader: Reader, workers: int, on_progress: Progress | None, only: str | None = None
) -> IngestReport:
    """With `only`, just the documents whose events of this schema have that reader."""
    with database.writing() as store:
        load_ontologies(store, reader)
        shelf, versions = Shelf(store.connection), store.versions()
        keys = shelf.keys()
        read_by = {key: readers_of(versions.get(document_iri(key))).get(reader.schema) for key in keys}
        stale = [shelf.get(key) for key, by in read_by.items() if by != str(reader) and only in (None, by)]
    documents = sorted(filter(None, stale), key=in_order_of_publication)
    updated = timeouts = 0
    for batch in batches(extract_all(documents, reader, workers), len(documents), on_progress):
        with database.writing() as store:
            # One that has been removed or edited meanwhile must not come back.
            current = [each for each in batch if Shelf(store.connection).get(each.document.key) == each.document]
            write_graphs(store, current, Layer(reader.schema, str(reader)))
        updated += len(current)
        timeouts += sum(each.solver_timeouts for each in current)
    database.tidy()
    return IngestReport(0, updated, len(keys) - len(documents), (), timeouts)
