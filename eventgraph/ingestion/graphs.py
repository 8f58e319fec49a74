"""Writing and removing a document's graph whole, with what is derived from it."""

from collections.abc import Iterable, Mapping, Sequence

from rdflib import OWL, RDF, RDFS, XSD, Graph, Literal, URIRef

from eventgraph.events import Extraction
from eventgraph.graph.layers import Layer, other_layers, readers_of
from eventgraph.graph.triples import Triple, document_triples, entity_triples
from eventgraph.graph.vocabulary import (
    EG,
    ENTITY_GRAPH,
    RANK_GRAPH,
    document_iri,
    document_key,
    occurrence_iri,
    schema_graph,
)
from eventgraph.ingestion.occurrences import Occurrences
from eventgraph.ingestion.ontologies import load_ontology
from eventgraph.linking.corrections import Corrections
from eventgraph.linking.occurrences.profiles import profile_of
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf

CORRECTIONS = "corrections"
_DOCUMENTS_A_REWRITE = 200


def stored_corrections(store: SqlStore) -> Corrections:
    return Corrections.from_json(Shelf(store.connection).setting(CORRECTIONS) or "[]")


def write_graphs(
    store: SqlStore, extractions: Sequence[Extraction], layer: Layer, outdated: Iterable[str] = ()
) -> None:
    """In place of these documents' events of the layer's schema, and of the `outdated` documents' graphs."""
    corrections = stored_corrections(store)
    corrected = {each.document.key: corrections.applied(each) for each in extractions}
    graphs = {key: document_triples(each) for key, each in corrected.items()}
    entities = [triple for each in corrected.values() for triple in entity_triples(each)]
    _rewrite(store, layer, graphs, entities, outdated)


def remove_documents(store: SqlStore, keys: Iterable[str]) -> None:
    occurrences = Occurrences(store)
    for key in keys:
        Shelf(store.connection).remove(key)
        _remove_graph(store, key, occurrences)
    occurrences.settle()


def remove_schema(store: SqlStore, schema: str) -> None:
    """A user's, with its events. The documents stay."""
    ontology, everything = Graph(store, schema_graph(schema)), store.dataset()
    events = (event for each in ontology.subjects(RDF.type, OWL.Class) for event in everything.subjects(RDF.type, each))
    homes = {str(event).partition("#")[0] for event in events}
    homes.update(str(name) for name, version in store.versions().items() if schema in readers_of(version))
    keys = sorted(filter(None, map(document_key, homes)))
    for start in range(0, len(keys), _DOCUMENTS_A_REWRITE):
        _rewrite(store, Layer(schema, None), {key: [] for key in keys[start : start + _DOCUMENTS_A_REWRITE]}, [])
    store.remove_graph(ontology)


def _rewrite(
    store: SqlStore, layer: Layer, graphs: dict[str, list[Triple]], entities: list[Triple], outdated: Iterable[str] = ()
) -> None:
    occurrences, versions = Occurrences(store), {key: store.version(document_iri(key)) for key in graphs}
    for key in outdated:
        _remove_graph(store, key, occurrences)
    for key in (key for key in graphs if store.has_graph(document_iri(key))):
        kept = other_layers(Graph(store, document_iri(key)), layer.schema, graphs[key])
        for entity in {value for _, predicate, value in kept if predicate == EG.entity}:
            entities += Graph(store, ENTITY_GRAPH).triples((entity, None, None))
        graphs[key] += kept
        _remove_graph(store, key, occurrences)
    entities = list(dict.fromkeys(entities))
    if graphs:
        store.add_triples({**{document_iri(key): triples for key, triples in graphs.items()}, ENTITY_GRAPH: entities})
    for key, version in versions.items():
        store.set_version(document_iri(key), layer.added_to(version))
    add_profiles(occurrences, graphs, entities)
    occurrences.settle()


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
        for node in (*events, *(occurrence_iri(str(event)) for event in events)):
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
