"""The public class. Each method imports what it needs, so that a query loads no model and `extract` no database."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from eventgraph.documents.document import Document, Failure
from eventgraph.errors import InputError, ModelError
from eventgraph.events import Event, Extraction

if TYPE_CHECKING:
    from rdflib import Dataset
    from rdflib.query import Result

    from eventgraph.analysis.stats import Stats
    from eventgraph.pipeline import Reader
    from eventgraph.schema.types import Schema
    from eventgraph.store.database import Database

StrPath = str | os.PathLike[str]
Sources = StrPath | Document | Iterable[StrPath | Document]


@dataclass(frozen=True)
class IngestReport:
    added: int
    updated: int  # edited since they were stored, or stored by another model
    unchanged: int
    failures: tuple[Failure, ...]
    solver_timeouts: int

    def __str__(self) -> str:
        return f"{self.added} added, {self.updated} updated, {self.unchanged} unchanged, {len(self.failures)} failed"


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

    def ingest(
        self,
        sources: Sources,
        *,
        workers: int = 1,
        date_order: str | None = None,
        on_progress: Callable[[int, int], None] | None = None,
    ) -> IngestReport:
        """Store the events of files, folders or `Document`s. `on_progress` gets the documents read and to read."""
        from eventgraph.documents.files import read_sources
        from eventgraph.ingestion import Ingestion, Outcome

        documents, failures = read_sources(sources, date_order)
        outcome = Outcome()
        if documents:
            reader = self.reader  # a damaged model must leave no empty store behind
            outcome = Ingestion(self._database(create=True), reader, documents).run(workers, on_progress)
        unchanged = len(documents) - outcome.added - outcome.updated
        return IngestReport(outcome.added, outcome.updated, unchanged, tuple(failures), outcome.solver_timeouts)

    def extract(
        self,
        sources: Sources,
        *,
        workers: int = 1,
        date_order: str | None = None,
        explain: bool = False,
        on_failure: Callable[[Failure], None] | None = None,
    ) -> Iterator[Extraction]:
        """Each document with its events, storing nothing. Without `on_failure`, an unreadable file is an error."""
        from eventgraph.documents.files import read_sources
        from eventgraph.workers import extract_all

        documents, failures = read_sources(sources, date_order)
        for failure in failures:
            if on_failure is None:
                raise InputError(str(failure))
            on_failure(failure)
        return extract_all(documents, self.reader, workers, explain)

    def extract_text(self, text: str, date: datetime.date | str | None = None, *, explain: bool = False) -> list[Event]:
        """The events in one text. `date` is when it was published, which "on Monday" is counted from."""
        return list(next(self.extract(Document(text, date=date), explain=explain)).events)  # type: ignore[arg-type]

    def query(self, query: StrPath, params: Mapping[str, object] | None = None) -> Result:
        """Run SPARQL, a named query or a query file. `params` gives values to its variables."""
        from eventgraph.analysis.querying import answer

        return answer(self._database(), query, params or {})

    def stats(self) -> Stats:
        from eventgraph.analysis.stats import count

        with self._database().reading() as store:
            return count(store)

    def export(self, path: StrPath) -> None:
        """Write the store in the format that the extension names: .nq, .trig, .ttl, .jsonld, .owl or .csv."""
        from eventgraph.formats.export import export

        export(self._database(), Path(path))

    @contextmanager
    def dataset(self) -> Iterator[Dataset]:
        """The store as a read-only rdflib `Dataset`, whose default graph is the union of the named ones."""
        from eventgraph.graph.vocabulary import PREFIXES

        with self._database().reading() as store:
            dataset = store.dataset()
            for prefix, namespace in PREFIXES.items():
                dataset.bind(prefix, namespace)
            yield dataset

    @property
    def schema(self) -> Schema:
        """The event types with their roles, triggers and relations."""
        from eventgraph.schema.types import load_schema

        return load_schema()

    @cached_property
    def reader(self) -> Reader:
        """The model and analyser, checked: a fault in either stops a job before it starts."""
        from eventgraph.model_folder import ModelFolder
        from eventgraph.pipeline import Reader
        from eventgraph.workers import loaded_pipeline

        model = ModelFolder(None if self._model is None else Path(self._model))
        model.verify()
        reader = Reader(model.path, model.version, self._analyser, Path(self._stanza_dir) if self._stanza_dir else None)
        if self._analyser == "stanza":
            loaded_pipeline(reader)  # any download happens here, once, and not in every worker
        return reader

    def _database(self, create: bool = False) -> Database:
        from eventgraph.store.database import Database

        return Database(self.db, create)
