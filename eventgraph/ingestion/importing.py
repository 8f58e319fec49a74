"""A user's own RDF, or an export, into named graphs."""

from itertools import count
from pathlib import Path
from urllib.parse import quote

from rdflib import RDFS, Graph, URIRef
from rdflib.term import Node

from eventgraph.errors import InputError
from eventgraph.graph.vocabulary import (
    ENTITY_GRAPH,
    IMPORTS,
    OCCURRENCE_GRAPH,
    ONTOLOGY_GRAPH,
    RANK_GRAPH,
    document_iri,
    document_key,
    is_derived,
)
from eventgraph.ingestion.graphs import add_profiles
from eventgraph.ingestion.occurrences import Occurrences
from eventgraph.ingestion.ontologies import load_ontology
from eventgraph.ingestion.rdf_files import IRI, read_rdf
from eventgraph.ingestion.reports import ImportReport
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore, Triple

_TRIPLES_A_WRITE = 50_000
_DOCUMENTS_A_WRITE = 500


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
        job = _Import(store, path, graph)
        try:
            read_rdf(path, f"file:///{quote(path.name)}", job.receive)  # a base that gives away no folder
            report = job.finish()
        except InputError as error:
            raise InputError(f"Cannot import {str(path)!r}: {error}.") from error
    database.tidy()
    return report


class _Import:
    def __init__(self, store: SqlStore, path: Path, graph: URIRef | None) -> None:
        self._store, self._source = store, str(path.resolve())
        self._before = store.versions()
        self._is_the_files_own = graph is None
        self._default = graph or self._own_graph(path.name)
        if self._is_the_files_own and self._default in self._before:
            store.remove_graph(Graph(store, self._default))
        self._pending: dict[Node, list[Triple]] = {}
        self._written: dict[Node, None] = {}
        self._count = 0

    def receive(self, triple: Triple, graph: Node | None) -> None:
        self._count += 1
        name = graph or self._default
        # The store has its own ontology and occurrences, and keeps its own reading of a document: two must not mix.
        if name not in (ONTOLOGY_GRAPH, OCCURRENCE_GRAPH, RANK_GRAPH) and not (
            name in self._before and document_key(str(name))
        ):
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
        return ImportReport(self._count, own, len(names) - len(own))

    def _link(self, keys: list[str]) -> None:
        """An export's events get their occurrences here, beside those of the documents that the store has."""
        entities = list(Graph(self._store, ENTITY_GRAPH).triples((None, RDFS.label, None))) if keys else []
        for start in range(0, len(keys), _DOCUMENTS_A_WRITE):
            occurrences = Occurrences(self._store)
            graphs = {key: Graph(self._store, document_iri(key)) for key in keys[start : start + _DOCUMENTS_A_WRITE]}
            try:
                add_profiles(occurrences, graphs, entities)
            except ValueError as error:
                raise InputError(f"a document's graph is not as eventgraph exports it ({error})") from error
            occurrences.settle()

    def _write(self) -> None:
        self._store.add_triples(self._pending)
        self._written |= dict.fromkeys(self._pending)
        self._pending = {}

    def _own_graph(self, file_name: str) -> URIRef:
        """The one that this file went into before, or a new one: another file of the same name is not replaced."""
        for name, source in self._before.items():
            if source == self._source:
                return URIRef(str(name))
        names = (IMPORTS[quote(file_name) + f"-{number}" * (number > 1)] for number in count(1))
        return next(name for name in names if name not in self._before)
