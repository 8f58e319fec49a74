"""Stored texts that another model read, read again."""

from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches
from eventgraph.ingestion.graphs import load_ontology, write_graphs
from eventgraph.ingestion.reports import IngestReport
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.shelf import Shelf
from eventgraph.workers import extract_all


def reextract(database: Database, reader: Reader, workers: int, on_progress: Progress | None) -> IngestReport:
    with database.writing() as store:
        load_ontology(store)
        shelf, versions = Shelf(store.connection), store.versions()
        keys = shelf.keys()
        stale = [shelf.get(key) for key in sorted(keys) if versions.get(document_iri(key)) != str(reader)]
    documents = [document for document in stale if document]
    updated = timeouts = 0
    for batch in batches(extract_all(documents, reader, workers), len(documents), on_progress):
        with database.writing() as store:
            # One that has been removed or edited meanwhile must not come back.
            current = [each for each in batch if Shelf(store.connection).get(each.document.key) == each.document]
            write_graphs(store, current, str(reader))
        updated += len(current)
        timeouts += sum(each.solver_timeouts for each in current)
    database.tidy()
    return IngestReport(0, updated, len(keys) - len(documents), (), timeouts)
