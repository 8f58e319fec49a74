"""One run of `ingest`: which texts need reading, and keeping the graph in step with the stored texts."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from rdflib import Graph

from eventgraph.documents.document import Document
from eventgraph.events import Extraction
from eventgraph.graph.vocabulary import document_iri
from eventgraph.ingestion.batches import Progress, batches
from eventgraph.ingestion.graphs import describe_again, remove_graphs, write_graphs
from eventgraph.ingestion.importing import imported_copies
from eventgraph.ingestion.legacy import key_for, legacy_reading, take_its_key
from eventgraph.ingestion.preparing import prepare_for
from eventgraph.ingestion.reextraction import read_again
from eventgraph.ingestion.reports import Replacement
from eventgraph.ingestion.spool import Spool
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.ingestion.versions import Versions
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.readers import ReadBy, Readers
from eventgraph.store.texts import StoredText, TextStore
from eventgraph.workers import Workers, extract_all


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    solver_timeouts: int = 0
    replaced: list[Replacement] = field(default_factory=list)


class Ingestion:
    def __init__(self, database: Database, reader: Reader, spool: Spool) -> None:
        self._database, self._reader, self._spool = database, reader, spool
        self._read_by = ReadBy(reader.schema, str(reader))
        self._outcome, self._started = Outcome(), time.time()
        self._to_read_again: set[str] = set()
        self._has_legacy_texts = False

    def run(self, workers: Workers, on_progress: Progress | None) -> Outcome:
        unread = 0
        with self._database.writing() as store:
            prepare_for(store, self._reader)
            self._has_legacy_texts = TextStore(store.connection).has_legacy_texts()
            corrections = StoredCorrections(store)
            for document in self._spool.firsts():
                stored = TextStore(store.connection).with_digest(document.digest)
                if self._needs_reading(store, stored):
                    self._spool.mark_unread(document.key)
                    unread += 1
                else:
                    self._store_copies(store, corrections, document, stored)
        extractions = extract_all(self._spool.firsts(only_unread=True), self._reader, workers)
        for batch in batches(extractions, unread, on_progress):
            with self._database.writing() as store:
                self._write(store, batch)
        if self._to_read_again:
            read_again(self._database, self._reader, sorted(self._to_read_again), workers, None)
        self._database.tidy()
        return self._outcome

    def _needs_reading(self, store: SqlStore, stored: StoredText | None) -> bool:
        if stored is None:
            return True
        read_by = Readers(store.connection).of(stored.key).get(self._reader.schema)
        return stored.replaced_by is None and read_by != self._read_by

    def _write(self, store: SqlStore, batch: list[Extraction]) -> None:
        corrections, wanted = StoredCorrections(store), []
        for extraction in batch:
            stored = TextStore(store.connection).with_digest(extraction.document.digest)
            if self._needs_reading(store, stored):  # another ingest may have been quicker
                wanted.append(extraction)
                self._outcome.solver_timeouts += extraction.solver_timeouts
            self._store_copies(store, corrections, extraction.document, stored)
        write_graphs(store, wanted, self._read_by)

    def _store_copies(
        self, store: SqlStore, corrections: StoredCorrections, document: Document, before: StoredText | None
    ) -> None:
        """Store all of the run's copies of a text, and count what that does."""
        texts, found = TextStore(store.connection), list(self._spool.copies(document.key))
        is_read = self._needs_reading(store, before)
        is_known = before is not None
        if before is None:
            key = key_for(store, document)
            found = [replace(copy, stored_key=key) for copy in found]
            if is_known := store.has_graph(document_iri(key)):
                found += imported_copies(Graph(store, document_iri(key)), found)
            elif self._has_legacy_texts and (old := legacy_reading(texts, found, self._spool)):
                before, is_known = self._succeed(store, corrections, old, found), True
        versions = Versions(texts, self._spool, self._started)
        if not versions.store(found, before) and not is_read:
            return
        stored = texts.with_digest(document.digest)
        assert stored is not None
        has_replaced = self._follow(store, versions.changed)
        if corrections.rules:
            former_successor = [before.replaced_by] if before and before.replaced_by else []
            self._renew_corrections(store, corrections, [stored.key, *former_successor], bool(versions.changed))
        if stored.replaced_by:
            return
        has_new_details = store.has_graph(document_iri(stored.key)) and describe_again(store, stored)
        is_corrected = has_new_details and before is not None and len(stored.copies) <= len(before.copies)
        if has_replaced or is_corrected or (is_known and is_read):
            self._outcome.updated += 1
        elif is_read:
            self._outcome.added += 1

    def _succeed(
        self, store: SqlStore, corrections: StoredCorrections, old: StoredText, found: Sequence[Document]
    ) -> StoredText:
        """Give a better reading the IRI of the one that 0.1.0 stored."""
        stored = take_its_key(TextStore(store.connection), old, found)
        corrections.note_legacy_text(old.key)
        schemas: tuple[str, ...] = ()
        if old.document.text != stored.document.text:  # every offset may have moved
            schemas = self._other_schemas(store, old.key)
            remove_graphs(store, [old.key])
        iri = str(document_iri(old.key))
        self._outcome.replaced.append(Replacement(_name(stored), str(document_iri(found[0].digest)), iri, schemas))
        return stored

    def _follow(self, store: SqlStore, changed: set[str]) -> bool:
        """Drop the graphs of the texts that have been replaced, and return whether there was such a text."""
        has_replaced = False
        for stored in filter(None, map(TextStore(store.connection).get, sorted(changed))):
            if stored.replaced_by is None:
                self._to_read_again.add(stored.key)
                continue
            has_replaced = True
            old, new = (str(document_iri(key)) for key in (stored.key, stored.replaced_by))
            self._outcome.replaced.append(Replacement(_name(stored), old, new, self._other_schemas(store, stored.key)))
            if store.has_graph(document_iri(stored.key)):
                remove_graphs(store, [stored.key])
        return has_replaced

    def _renew_corrections(
        self, store: SqlStore, corrections: StoredCorrections, keys: list[str], has_new_versions: bool
    ) -> None:
        """A new copy can bring a stored text under a split, and an earlier version can bring its rejections too."""
        latest = [each for each in map(TextStore(store.connection).latest_version, keys) if each]
        if any(has_new_versions or rule.action == "split" for each in latest for rule in corrections.aimed_at(each)):
            for key in (each.key for each in latest if store.has_graph(document_iri(each.key))):
                Readers(store.connection).mark_as_waiting(key)
                self._to_read_again.add(key)

    def _other_schemas(self, store: SqlStore, key: str) -> tuple[str, ...]:
        return tuple(sorted(Readers(store.connection).of(key).keys() - {self._reader.schema}))


def _name(stored: StoredText) -> str:
    document = stored.document
    return document.url or document.id or document.title or "a document"
