"""Documents into the store: which are new, which replace an older text, and writing them whole."""

import os
from dataclasses import dataclass

from eventgraph.documents.document import Document
from eventgraph.documents.edits import is_mostly_the_same, names_one_article
from eventgraph.events import Extraction
from eventgraph.graph.layers import Layer, readers_of
from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.ingestion.spool import Spool
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf
from eventgraph.workers import Workers, extract_all


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    solver_timeouts: int = 0


class Ingestion:
    """One run. Of a document's later copies, only the origins are noted."""

    def __init__(self, database: Database, reader: Reader, spool: Spool) -> None:
        self._database, self._reader, self._spool = database, reader, spool

    def run(self, workers: Workers, on_progress: Progress | None) -> Outcome:
        outcome, unread = Outcome(), 0
        with self._database.writing() as store:
            load_ontologies(store, self._reader)
            for document in self._spool.firsts():
                if self._needs_reading(store, document):
                    self._spool.mark_unread(document.key)
                    unread += 1
                else:
                    self._note_origins(store, document)
        extractions = extract_all(self._spool.firsts(only_unread=True), self._reader, workers)
        for batch in batches(extractions, unread, on_progress):
            with self._database.writing() as store:
                self._write(store, batch, outcome)
        self._database.tidy()
        return outcome

    def _needs_reading(self, store: SqlStore, document: Document) -> bool:
        if readers_of(store.version(document_iri(document.key))).get(self._reader.schema) != str(self._reader):
            return True
        return Shelf(store.connection).is_as_noted(document) is False

    def _write(self, store: SqlStore, batch: list[Extraction], outcome: Outcome) -> None:
        shelf = Shelf(store.connection)
        wanted, replaced = [], []
        for extraction in batch:
            document = extraction.document
            if self._needs_reading(store, document):  # another ingest may have been quicker
                outdated = self._earlier_versions(shelf, document)
                is_stored = store.has_graph(document_iri(document.key))
                for old in outdated:
                    shelf.remove(old.key)  # now, so that no later document of the batch replaces it again
                    replaced.append(old.key)
                shelf.put(document)
                wanted.append(extraction)
                outcome.solver_timeouts += extraction.solver_timeouts
                outcome.updated += bool(outdated or is_stored)
                outcome.added += not (outdated or is_stored)
            self._note_origins(store, document)
        write_graphs(store, wanted, Layer(self._reader.schema, str(self._reader)), replaced)

    def _earlier_versions(self, shelf: Shelf, document: Document) -> list[Document]:
        """The stored documents that this one is an edit of. None of them is itself among this run's."""
        found = [
            old
            for old in shelf.with_origin_of(document)
            if is_mostly_the_same(old, document)
            and not (old.url and document.url and old.url != document.url)
            and not any(path != document.path and os.path.exists(path) for path in shelf.paths(old))
        ]
        # A scraper that came back with nothing has edited nothing.
        if (
            document.url
            and names_one_article(document.url)
            and self._spool.is_sole_holder(document.url)
            and document.text.strip()
        ):
            sharing = list(shelf.with_url(document.url))
            found += sharing if len(sharing) == 1 else [old for old in sharing if is_mostly_the_same(old, document)]
        return list({old.key: old for old in found if old.key not in self._spool}.values())

    def _note_origins(self, store: SqlStore, document: Document) -> None:
        shelf = Shelf(store.connection)
        for copy in {(copy.path, copy.id): copy for copy in reversed(list(self._spool.copies(document.key)))}.values():
            if not shelf.is_as_noted(copy):
                shelf.note_origin(copy)
