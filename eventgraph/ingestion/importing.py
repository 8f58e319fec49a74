"""A user's own RDF, or an export, into named graphs."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import batched, count
from pathlib import Path
from urllib.parse import quote

from rdflib import Graph, URIRef
from rdflib.term import Node

from eventgraph.derived.articles import stored_article
from eventgraph.derived.layers import Layers, update_layers
from eventgraph.documents.copies import OUTLET_COLUMNS, outlet_of
from eventgraph.documents.document import Document, storable_text
from eventgraph.errors import InputError
from eventgraph.graph.vocabulary import (
    CORRECTION_GRAPH,
    DCT,
    EG,
    ENTITY_GRAPH,
    IMPORTS,
    META,
    document_key,
    is_derived,
    schema_of_graph,
)
from eventgraph.ingestion.correcting import change_rules
from eventgraph.ingestion.correction_files import name_changed_twice, parse_rules
from eventgraph.ingestion.ontologies import load_ontology
from eventgraph.ingestion.rdf_files import IRI, read_rdf
from eventgraph.ingestion.reports import ImportReport
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore, Triple
from eventgraph.store.settings import put_setting, setting
from eventgraph.store.texts import TextStore

_TRIPLES_A_WRITE = 50_000
_DOCUMENTS_A_WRITE = 500
_CORRECTION = CORRECTION_GRAPH, EG.correction
_OTHER_FILES = "imported files"  # a setting: those that have no graph of their own to note their path on


def checked_graph_name(name: str) -> URIRef:
    name = name.strip().removeprefix("<").removesuffix(">")
    if not IRI.fullmatch(name):
        raise InputError(f"A graph's name is an IRI, such as urn:mine:people, and {name!r} is not one.")
    if is_derived(URIRef(name)) or document_key(name):
        raise InputError(f"<{name}> is one of the store's own names. Choose another.")
    return URIRef(name)


def import_file(database: Database, path: Path, graph: URIRef | None) -> ImportReport:
    """In one transaction, so a fault on the last line leaves the store as it was."""
    with database.writing() as store:
        load_ontology(store)
        update_layers(store)
        job = _Import(store, path, graph)
        try:
            read_rdf(path, f"file:///{quote(os.fsencode(path.name))}", job.receive)  # a base that gives away no folder
            report = job.finish()
        except InputError as error:
            raise InputError(f"Cannot import {str(path)!r}: {error}.") from error
    database.tidy()
    return report


def was_imported(store: SqlStore, path: str) -> bool:
    return storable_text(path) in (*store.versions().values(), *_other_files(store))


def imported_copies(graph: Graph, found: Sequence[Document]) -> list[Document]:
    """The ids, URLs and outlets that an export gave a document and its files do not, each as a copy with no file."""

    def values(predicate: URIRef) -> set[str]:
        return set(map(str, graph.objects(graph.identifier, predicate)))

    bare = Document(found[0].text, date=found[0].date)
    copies = [replace(bare, id=each) for each in values(DCT.identifier) - {copy.id for copy in found}]
    copies += [replace(bare, url=each) for each in values(DCT.source) - {copy.url for copy in found}]
    for column in OUTLET_COLUMNS:
        copies += [replace(bare, metadata={column: each}) for each in values(META[column]) - set(map(outlet_of, found))]
    return copies


def _other_files(store: SqlStore) -> list[str]:
    paths: list[str] = json.loads(setting(store.connection, _OTHER_FILES) or "[]")
    return paths


class _Import:
    def __init__(self, store: SqlStore, path: Path, graph: URIRef | None) -> None:
        self._store, self._source = store, storable_text(str(path.resolve()))
        self._before = store.versions()
        self._is_the_files_own = graph is None
        self._default = graph or self._own_graph(path.name)
        if self._is_the_files_own and self._default in self._before:
            store.remove_graph(Graph(store, self._default))
        self._pending: dict[Node, list[Triple]] = {}
        self._written: dict[Node, None] = {}
        self._count = 0
        self._rules: list[str] = []
        self._is_wanted = cache(self._lacks)

    def receive(self, triple: Triple, graph: Node | None) -> None:
        self._count += 1
        name = graph or self._default
        if triple[:2] == _CORRECTION:
            self._rules.append(str(triple[2]))
        elif self._is_wanted(name):
            self._pending.setdefault(name, []).append(triple)
        if self._count % _TRIPLES_A_WRITE == 0:
            self._write()

    def finish(self) -> ImportReport:
        self._write()
        if self._is_the_files_own:
            self._store.set_version(self._default, self._source)
        names = [str(name) for name in self._written if not is_derived(name)]
        own = tuple(name for name in names if not document_key(name))
        self._link([key for name in names if (key := document_key(name))])
        if not was_imported(self._store, self._source):
            paths = [*_other_files(self._store), self._source]
            put_setting(self._store.connection, _OTHER_FILES, json.dumps(paths))
        return ImportReport(self._count, own, len(names) - len(own), *self._take_corrections())

    def _lacks(self, graph: Node) -> bool:
        """Whether to import a graph. The store keeps its own ontology, layers and reading of each document."""
        if key := document_key(str(graph)):
            return graph not in self._before and TextStore(self._store.connection).get(key) is None
        return not is_derived(graph) or graph == ENTITY_GRAPH or schema_of_graph(graph) is not None

    def _take_corrections(self) -> tuple[int, tuple[str, ...]]:
        """Add an export's rules to the store's. Returns how many were new, and those that the store's contradict."""
        own = StoredCorrections(self._store)
        rules, known, refused = list(own.rules), {*own.rules, *own.for_export()}, []
        for rule in parse_rules("\n".join(sorted(self._rules)), lambda name: None):
            if rule in known:
                continue
            if name_changed_twice([*rules, rule]):
                refused.append(str(rule))
            else:
                rules.append(rule)
        if len(rules) > len(own.rules):
            change_rules(self._store, rules)
        return len(rules) - len(own.rules), tuple(refused)

    def _link(self, keys: list[str]) -> None:
        """Add an export's documents to the derived layers, beside those that the store has."""
        for batch in batched(keys, _DOCUMENTS_A_WRITE, strict=False):
            try:
                articles = [stored_article(self._store, key) for key in batch]
            except ValueError as error:
                raise InputError(f"a document's graph is not as eventgraph exports it ({error})") from error
            layers = Layers(self._store)
            layers.add(articles)
            layers.settle()

    def _write(self) -> None:
        self._store.add_triples(self._pending)
        self._written |= dict.fromkeys(self._pending)
        self._pending = {}

    def _own_graph(self, file_name: str) -> URIRef:
        """The one that this file went into before, or a new one: another file of the same name is not replaced."""
        for name, source in self._before.items():
            if source == self._source:
                return URIRef(str(name))
        stem = quote(os.fsencode(file_name))
        names = (IMPORTS[stem if number == 1 else f"{stem}-{number}"] for number in count(1))
        return next(name for name in names if name not in self._before)
