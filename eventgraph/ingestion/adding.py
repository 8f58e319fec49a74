"""Documents into the store: which are new, which replace an older text, and writing them whole."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from eventgraph.documents.document import Document
from eventgraph.documents.edits import is_mostly_the_same, names_one_article
from eventgraph.events import Extraction
from eventgraph.graph.layers import Layer, readers_of
from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches, in_order_of_publication
from eventgraph.ingestion.graphs import write_graphs
from eventgraph.ingestion.ontologies import load_ontologies
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf
from eventgraph.workers import extract_all


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    solver_timeouts: int = 0


class Ingestion:
    """One run. The first copy of each document stands for it; the others only have their origins noted."""

    def __init__(self, database: Database, reader: Reader, documents: Sequence[Document]) -> None:
        self._database, self._reader = database, reader
        self._copies: dict[str, list[Document]] = {}
        for document in documents:
            self._copies.setdefault(document.key, []).append(document)
        self._url_counts = Counter(copies[0].url for copies in self._copies.values())

    def run(self, workers: int, on_progress: Progress | None) -> Outcome:
        with self._database.writing() as store:
            load_ontologies(store, self._reader)
            unread = []
            for copies in self._copies.values():
                if self._needs_reading(store, copies[0]):
                    unread.append(copies[0])
                else:
                    self._note_origins(store, copies[0])
        unread.sort(key=in_order_of_publication)
        outcome = Outcome()
        for batch in batches(extract_all(unread, self._reader, workers), len(unread), on_progress):
            with self._database.writing() as store:
                self._write(store, batch, outcome)
        self._database.tidy()
        return outcome

    def _needs_reading(self, store: SqlStore, document: Document) -> bool:
        if readers_of(store.version(document_iri(document.key))).get(self._reader.schema) != str(self._reader):
            return True
        return Shelf(store.connection).noted_details(document) not in (None, (document.title, document.url))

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
            and self._url_counts[document.url] == 1
            and document.text.strip()
        ):
            sharing = list(shelf.with_url(document.url))
            found += sharing if len(sharing) == 1 else [old for old in sharing if is_mostly_the_same(old, document)]
        return list({old.key: old for old in found if old.key not in self._copies}.values())

    def _note_origins(self, store: SqlStore, document: Document) -> None:
        shelf = Shelf(store.connection)
        for copy in {(copy.path, copy.id): copy for copy in reversed(self._copies[document.key])}.values():
            if shelf.noted_details(copy) != (copy.title, copy.url):
                shelf.note_origin(copy)
