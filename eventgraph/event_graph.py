"""The public class. Each method imports what it needs, so that a query loads no model and `extract` no database."""

import datetime
import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventgraph.analysis.eventrank.settings import Settings
from eventgraph.analysis.selection import Selection, Sparql
from eventgraph.documents.document import Document, Failure, Item, Note, StrPath
from eventgraph.errors import InputError, ModelError
from eventgraph.events import FRAMENET, TOLD, Event, Extraction, Status
from eventgraph.ingestion.reports import BackupReport, CorrectionReport, ImportReport, IngestReport, RemovalReport

if TYPE_CHECKING:
    from rdflib import Dataset
    from rdflib.query import Result

    from eventgraph.analysis.eventrank.summaries import Summary
    from eventgraph.analysis.lookups import StoredDocument, StoredEntity, Version
    from eventgraph.analysis.querying import Session
    from eventgraph.analysis.search import EventList, SearchResult
    from eventgraph.analysis.stats import Stats
    from eventgraph.analysis.stored_events import StoredEvent
    from eventgraph.pipeline import Reader
    from eventgraph.schema.types import Schema
    from eventgraph.store.database import Database
    from eventgraph.store.sparql.answers import Answer

type Params = Mapping[str, object] | None
type Sources = StrPath | Document | Iterable[StrPath | Document]


class EventGraph:
    """Events from news, and the store that keeps them. Nothing is opened or created until a method needs it."""

    def __init__(
        self,
        db: StrPath | None = None,
        model: StrPath | None = None,
        analyser: str = "builtin",
        stanza_dir: StrPath | None = None,
    ) -> None:
        """`db` defaults to `EVENTGRAPH_DB`, then `eventgraph.db`; `model` to the built-in one."""
        if analyser not in ("builtin", "stanza"):
            raise ModelError(f"The analyser is builtin or stanza, not {analyser!r}.")
        if stanza_dir is not None and analyser != "stanza":
            raise ModelError("A folder of Stanza models is of use only with the stanza analyser.")
        self.db = db or os.environ.get("EVENTGRAPH_DB") or "eventgraph.db"
        self._model, self._analyser, self._stanza_dir = model, analyser, stanza_dir
        self._timeout: float | None = None
        self._opened: Database | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Another process opens the store for itself."""
        return vars(self) | {"_opened": None}

    def with_timeout(self, seconds: float) -> EventGraph:
        """The same graph, on which each query or search is stopped after so long."""
        limited = copy(self)
        limited._timeout = seconds
        return limited

    def ingest(
        self,
        sources: Sources,
        *,
        workers: int = 1,
        scheduler: str | None = None,
        date_order: str | None = None,
        columns: Mapping[str, str] | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> IngestReport:
        """Store the events of files, folders or `Document`s. `on_progress` gets the documents read and to read."""
        from eventgraph.documents.files import read_documents
        from eventgraph.ingestion.adding import Ingestion, Outcome
        from eventgraph.ingestion.spool import Spool

        items, outcome = read_documents(sources, date_order, columns), Outcome()
        reader = self.reader  # a damaged model must leave no empty store behind
        with closing(Spool()) as spool:
            spool.fill(items)
            if spool.size:
                outcome = Ingestion(self._database(create=True), reader, spool).run(scheduler or workers, on_progress)
        unchanged = spool.size - outcome.added - outcome.updated
        failures, notes = tuple(spool.failures), tuple(spool.notes)
        counts = outcome.added, outcome.updated, unchanged
        return IngestReport(*counts, failures, outcome.solver_timeouts, notes, tuple(outcome.replaced))

    def reextract(self, *, workers: int = 1, on_progress: Callable[[int, int], None] | None = None) -> IngestReport:
        """Read again the stored texts that another model, analyser or release read."""
        from eventgraph.ingestion.reextraction import reextract

        return reextract(self._database(), self.reader, workers, on_progress)

    def rebuild(self, *, every_layer: bool = False) -> list[str]:
        """Work out again the derived layers that are out of date, from the stored events, and return their names."""
        from eventgraph.derived.layers import update_layers
        from eventgraph.ingestion.ontologies import load_ontology

        with self._database().writing() as store:
            load_ontology(store)
            rebuilt = update_layers(store, every_layer)
        self._database().tidy()
        return rebuilt

    def correct(
        self, path: StrPath, *, workers: int = 1, on_progress: Callable[[int, int], None] | None = None
    ) -> CorrectionReport:
        """Make a file's corrections the store's, and read again the documents that they change."""
        from eventgraph.ingestion.correcting import correct

        readers = self._readers()
        return correct(self._database(), Path(path), readers, workers, on_progress)

    def corrections(self) -> str:
        """The store's corrections, as a file that `correct` takes."""
        from eventgraph.ingestion.stored_corrections import StoredCorrections

        with self._database().reading() as store:
            return "\n".join(map(str, StoredCorrections(store).rules))

    def import_rdf(self, path: StrPath, graph: str | None = None) -> ImportReport:
        """Load an RDF file. Triples in no named graph are added to `graph`, or replace the file's earlier ones."""
        from eventgraph.ingestion.correcting import read_waiting, waiting_schemas
        from eventgraph.ingestion.importing import checked_graph_name, import_file

        name = None if graph is None else checked_graph_name(graph)
        if not os.path.isfile(path):
            raise InputError(f"There is no file {os.fspath(path)[:200]!r}.")
        report = import_file(self._database(create=True), Path(path), name)
        if report.corrections and waiting_schemas(self._database()):
            _, waiting = read_waiting(self._database(), self._readers(), 1, None)
            report = replace(report, waiting=waiting)
        return report

    def backup(self, path: StrPath) -> BackupReport:
        """Write the whole store to one file: texts, earlier versions, corrections, schemas and the graph."""
        from eventgraph.ingestion.backups import back_up

        return back_up(self._database(), Path(path))

    def restore(self, path: StrPath) -> BackupReport:
        """Fill this store, which must be new or empty, from a backup of either database."""
        from eventgraph.ingestion.backups import restore

        return restore(Path(path), self.db)

    def remove(self, targets: StrPath | Iterable[StrPath], *, dry_run: bool = False) -> RemovalReport:
        """Remove documents by IRI, id, URL, file or folder, and imported graphs by name or file."""
        from eventgraph.ingestion.removal import remove

        listed = [targets] if isinstance(targets, str | os.PathLike) else targets
        return remove(self._database(), [os.fspath(target) for target in listed], dry_run)

    def extract(
        self,
        sources: Sources,
        *,
        workers: int = 1,
        date_order: str | None = None,
        columns: Mapping[str, str] | None = None,
        explain: bool = False,
        on_failure: Callable[[Failure], None] | None = None,
        on_note: Callable[[Note], None] | None = None,
    ) -> Iterator[Extraction]:
        """Each document with its events, storing nothing.

        Without `on_failure`, an unreadable file is an error. Without `on_note`, a note is logged as a warning.
        """
        from eventgraph.documents.files import read_documents
        from eventgraph.workers import extract_all

        def readable(items: Iterable[Item]) -> Iterator[Document]:
            for item in items:
                if isinstance(item, Document):
                    yield item
                elif isinstance(item, Note):
                    (on_note or logging.getLogger("eventgraph").warning)(item)
                elif on_failure:
                    on_failure(item)
                else:
                    raise InputError(str(item))

        items = read_documents(sources, date_order, columns, keep_empty=True)  # so that each record has its result
        return extract_all(readable(items), self.reader, workers, explain)

    def extract_text(self, text: str, date: datetime.date | str | None = None, *, explain: bool = False) -> list[Event]:
        """The events in one text. `date` is when it was published, which "on Monday" is counted from."""
        return list(next(self.extract(Document(text, date=date), explain=explain)).events)  # type: ignore[arg-type]

    def query(self, query: StrPath | Sparql, params: Params = None, *, timeout: float | None = None) -> Result:
        """Run SPARQL, a named query or a query file. `params` gives values to its variables."""
        return self.stream(query, params, timeout=timeout).complete()

    def stream(self, query: StrPath | Sparql, params: Params = None, *, timeout: float | None = None) -> Answer:
        """Like `query`, but the rows come as they are found, and none is kept."""
        from eventgraph.analysis.querying import answer

        return answer(self._database(), query, params or {}, self._timeout if timeout is None else timeout)

    def explain(self, query: StrPath | Sparql, params: Params = None) -> str:
        """The SQL that a query would run."""
        from eventgraph.analysis.querying import explanation

        return explanation(self._database(), query, params or {})

    def events(self, selection: Selection | None = None, *, limit: int | None = None, **filters: Any) -> EventList:
        """The events that pass the filters of `Selection`, as plain rows. By default, those that are asserted."""
        return self.search(selection, limit=limit, **filters).rows()

    def search(
        self,
        selection: Selection | None = None,
        *,
        limit: int | None = None,
        offset: int = 0,
        newest_first: bool = False,
        **filters: Any,
    ) -> SearchResult:
        """A page of the same events, with offsets and IRIs, and how all of them lie over time."""
        from eventgraph.analysis.search import search

        with self._session() as session:
            return search(session, _selection(selection, filters), offset, limit, newest_first)

    def event(self, iri: str) -> StoredEvent:
        from eventgraph.analysis.lookups import event

        with self._session() as session:
            return event(session, iri)

    def document(self, name: str) -> StoredDocument:
        """By its IRI, id or URL: its text, and its events of every status."""
        from eventgraph.analysis.lookups import document

        with self._session() as session:
            return document(session, name)

    def versions(self, name: str) -> list[Version]:
        """A document's text and its earlier versions, each with the files and outlets that had it."""
        from eventgraph.analysis.lookups import versions

        with self._session() as session:
            return versions(session, name)

    def entity(self, name: str) -> StoredEntity:
        """By its IRI or name: what it is called, and who it appears with."""
        from eventgraph.analysis.lookups import entity

        with self._session() as session:
            return entity(session, name)

    def rank(
        self,
        selection: Selection | None = None,
        *,
        settings: Settings | None = None,
        save: bool = False,
        **filters: Any,
    ) -> list[dict[str, Any]]:
        """The occurrences of the selected events, the main ones first. `save` stores their scores as `eg:rank`."""
        from eventgraph.analysis.eventrank.ranking import rank
        from eventgraph.analysis.search import selected_events

        with self._session() as session:
            events = list(selected_events(session, _selection(selection, filters), [Status.ASSERTED]))
        rows, scores = rank(events, settings or Settings(), self._model)
        if save:
            from eventgraph.ingestion.graphs import save_ranks

            with self._database().writing() as store:
                save_ranks(store, scores)
            self._database().tidy()
        return rows

    def summarize(
        self,
        selection: Selection | None = None,
        *,
        words: int = 250,
        parts: bool = False,
        settings: Settings | None = None,
        **filters: Any,
    ) -> Summary:
        """Sentences, or with `parts` the parts of them, that tell the selected events in at most so many words."""
        from eventgraph.analysis.eventrank.summaries import summarize
        from eventgraph.analysis.search import selected_events

        with self._session() as session:
            events = list(selected_events(session, _selection(selection, filters), TOLD))
        return summarize(events, settings or Settings(), self._model, words, parts)

    def stats(self) -> Stats:
        from eventgraph.analysis.stats import count

        with self._database().reading() as store:
            return count(store)

    @property
    def state(self) -> str:
        """A mark that changes whenever the graph does."""
        with self._database().reading() as store:
            return store.stamp

    def export(self, path: StrPath) -> None:
        """Write the store in the format that the extension names: .nq, .trig, .ttl, .jsonld, .owl or .csv."""
        from eventgraph.formats.export import export

        export(self._database(), Path(path))

    @contextmanager
    def dataset(self) -> Iterator[Dataset]:
        """The store as a read-only rdflib `Dataset`, whose default graph is the union of the named ones."""
        from eventgraph.analysis.schemas import prefixes_in

        with self._database().reading() as store:
            dataset = store.dataset()
            for prefix, namespace in prefixes_in(store).items():
                dataset.bind(prefix, namespace)
            yield dataset

    @property
    def schema(self) -> Schema:
        """The event types with their roles, triggers and relations: FrameNet's, the store's and the model's."""
        from eventgraph.schema.types import load_schema, schema_from

        schema = load_schema()
        if "://" in str(self.db) or os.path.exists(self.db):
            from eventgraph.analysis.schemas import schema_in

            with self._database().reading() as store:
                schema = schema_in(store)
        if self._model is not None:
            from eventgraph.model_folder import ModelFolder

            model = ModelFolder(Path(self._model))
            schema = schema | schema_from(model.table("schema")) if model.schema else schema
        return schema

    @property
    def prefixes(self) -> dict[str, str]:
        """Those that every query on this store gets."""
        from eventgraph.analysis.schemas import prefixes_in

        with self._database().reading() as store:
            return prefixes_in(store)

    @cached_property
    def reader(self) -> Reader:
        """The model and analyser, checked: a fault in either stops a job before it starts."""
        from eventgraph.language.stanza_analyser import folder_version
        from eventgraph.model_folder import ModelFolder
        from eventgraph.pipeline import Reader
        from eventgraph.workers import loaded_pipeline

        model = ModelFolder(None if self._model is None else Path(self._model))
        model.verify()
        folder = Path(self._stanza_dir) if self._stanza_dir else None
        stanza = folder, folder_version(folder) if folder else ""
        reader = Reader(
            None if self._model is None else model.path.resolve(),
            model.version,
            self._analyser,
            *stanza,
            model.schema or FRAMENET,
        )
        if self._analyser == "stanza":
            loaded_pipeline(reader)  # any download happens here, once, and not in every worker
        return reader

    def close(self) -> None:
        """Let go of the store's connections. The next call opens it again."""
        opened, self._opened = self._opened, None
        if opened:
            opened.close()

    def _readers(self) -> list[Reader]:
        """This graph's model and, beside a user's own, the built-in one."""
        if self.reader.schema == FRAMENET:
            return [self.reader]
        return [self.reader, EventGraph(None, None, self._analyser, self._stanza_dir).reader]

    def _session(self) -> AbstractContextManager[Session]:
        from eventgraph.analysis.querying import session_on

        return session_on(self._database(), self._timeout)

    def _database(self, create: bool = False) -> Database:
        database = self._opened
        if database is None or database.is_stale:
            from eventgraph.store.database import Database

            self.close()
            database = self._opened = Database(self.db, create)
        return database


def _selection(given: Selection | None, filters: Mapping[str, Any]) -> Selection:
    return replace(given or Selection(), **filters)
