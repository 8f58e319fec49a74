"""Writing and removing a document's graph whole, with what is derived from it."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256

from rdflib import RDFS, XSD, Graph, Literal, URIRef

from eventgraph.events import Extraction
from eventgraph.graph.triples import Triple, document_triples, entity_triples
from eventgraph.graph.vocabulary import EG, ENTITY_GRAPH, ONTOLOGY_GRAPH, RANK_GRAPH, document_iri
from eventgraph.ingestion.occurrences import Occurrences
from eventgraph.linking.corrections import Corrections
from eventgraph.linking.occurrences.profiles import profile_of
from eventgraph.resources import ONTOLOGY
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf

CORRECTIONS = "corrections"


def stored_corrections(store: SqlStore) -> Corrections:
    return Corrections.from_json(Shelf(store.connection).setting(CORRECTIONS) or "[]")


def write_graphs(store: SqlStore, extractions: Sequence[Extraction], reader: str, outdated: Iterable[str] = ()) -> None:
    """In place of any that these documents have, and of the `outdated` documents."""
    corrections, occurrences = stored_corrections(store), Occurrences(store)
    corrected = {each.document.key: corrections.applied(each) for each in extractions}
    for key in outdated:
        Shelf(store.connection).remove(key)
        _remove_graph(store, key, occurrences)
    for key in (key for key in corrected if store.has_graph(document_iri(key))):
        _remove_graph(store, key, occurrences)
    graphs = {key: document_triples(each) for key, each in corrected.items()}
    entities = list(dict.fromkeys(triple for each in corrected.values() for triple in entity_triples(each)))
    if graphs:
        store.add_triples({**{document_iri(key): triples for key, triples in graphs.items()}, ENTITY_GRAPH: entities})
    for key in graphs:
        store.set_version(document_iri(key), reader)
    add_profiles(occurrences, graphs, entities)
    occurrences.settle()


def remove_documents(store: SqlStore, keys: Iterable[str]) -> None:
    write_graphs(store, [], "", keys)


def add_profiles(occurrences: Occurrences, graphs: Mapping[str, Iterable[Triple]], entities: Iterable[Triple]) -> None:
    labels = {str(entity): str(value) for entity, predicate, value in entities if predicate == RDFS.label}
    occurrences.add(profile_of(key, str(document_iri(key)), triples, labels) for key, triples in graphs.items())


def _remove_graph(store: SqlStore, key: str, occurrences: Occurrences) -> None:
    """With its occurrences and ranks, and the entities that it alone named."""
    graph = Graph(store, document_iri(key))
    named = set(graph.objects(None, EG.entity))
    occurrences.remove(key)
    if store.has_graph(RANK_GRAPH):
        events = list(graph.subjects(EG.status))
        for node in (*events, *(URIRef(str(event).replace("#event-", "#occurrence-")) for event in events)):
            store.remove((node, None, None), Graph(store, RANK_GRAPH))
    store.remove_graph(graph)
    for entity in named:
        if not store.holds((None, EG.entity, entity)):
            store.remove((entity, None, None), Graph(store, ENTITY_GRAPH))


def save_ranks(store: SqlStore, scores: Mapping[str, float]) -> None:
    """In place of those saved before, for the events and occurrences that are still there."""
    load_ontology(store)
    store.remove_graph(Graph(store, RANK_GRAPH))
    nodes = {URIRef(node): Literal(f"{score:.6f}", datatype=XSD.decimal) for node, score in scores.items()}
    stored = store.terms.find(nodes)
    store.add_triples({RANK_GRAPH: [(node, EG.rank, score) for node, score in nodes.items() if node in stored]})


def load_ontology(store: SqlStore) -> None:
    version = sha256(ONTOLOGY.read_bytes()).hexdigest()
    if store.version(ONTOLOGY_GRAPH) != version:
        from eventgraph.schema.owl_reader import ontology_triples  # owlready2 is slow to import

        store.remove_graph(Graph(store, ONTOLOGY_GRAPH))
        store.add_triples({ONTOLOGY_GRAPH: ontology_triples()})
        store.set_version(ONTOLOGY_GRAPH, version)
