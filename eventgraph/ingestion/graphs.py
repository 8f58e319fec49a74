"""Writing and removing a document's graph whole, with what is derived from it."""

from collections.abc import Iterable, Sequence
from hashlib import sha256

from rdflib import Graph
from rdflib.term import Node

from eventgraph.events import Extraction
from eventgraph.graph.triples import document_triples, entity_triples
from eventgraph.graph.vocabulary import EG, ENTITY_GRAPH, ONTOLOGY_GRAPH, document_iri
from eventgraph.resources import ONTOLOGY
from eventgraph.store.quads import SqlStore, Triple
from eventgraph.store.shelf import Shelf


def write_graphs(store: SqlStore, extractions: Sequence[Extraction], reader: str) -> None:
    """In place of any that these documents have."""
    if not extractions:
        return
    graphs: dict[Node, list[Triple]] = {document_iri(each.document.key): document_triples(each) for each in extractions}
    _remove_graphs(store, [name for name in graphs if store.has_graph(name)])
    entities = list(dict.fromkeys(triple for each in extractions for triple in entity_triples(each)))
    store.add_triples({**graphs, ENTITY_GRAPH: entities})
    for name in graphs:
        store.set_version(name, reader)


def remove_documents(store: SqlStore, keys: Iterable[str]) -> None:
    for key in keys:
        Shelf(store.connection).remove(key)
        _remove_graphs(store, [document_iri(key)])


def _remove_graphs(store: SqlStore, names: Iterable[Node]) -> None:
    """With the entities that they alone named."""
    for graph in (Graph(store, name) for name in names):  # type: ignore[arg-type]
        named = set(graph.objects(None, EG.entity))
        store.remove_graph(graph)
        for entity in named:
            if not store.holds((None, EG.entity, entity)):
                store.remove((entity, None, None), Graph(store, ENTITY_GRAPH))


def load_ontology(store: SqlStore) -> None:
    version = sha256(ONTOLOGY.read_bytes()).hexdigest()
    if store.version(ONTOLOGY_GRAPH) != version:
        from eventgraph.schema.owl_reader import ontology_triples  # owlready2 is slow to import

        store.remove_graph(Graph(store, ONTOLOGY_GRAPH))
        store.add_triples({ONTOLOGY_GRAPH: ontology_triples()})
        store.set_version(ONTOLOGY_GRAPH, version)
