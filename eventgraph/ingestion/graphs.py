"""Writing and removing a document's graph whole, with what is derived from it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rdflib import OWL, RDF, RDFS, XSD, Graph, Literal, URIRef

from eventgraph.events import Extraction
from eventgraph.graph.layers import Layer, other_layers, readers_of
from eventgraph.graph.triples import Triple, about_document, document_triples, entity_triples
from eventgraph.graph.vocabulary import (
    DCT,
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
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.linking.occurrences.profiles import profile_of
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf, StoredText

_DOCUMENTS_A_REWRITE = 200


def write_graphs(store: SqlStore, extractions: Sequence[Extraction], layer: Layer) -> None:
    """Write these texts' events in place of those of the layer's schema. Only a text that counts gets a graph."""
    shelf, corrections = Shelf(store.connection), StoredCorrections(store)
    graphs, entities = {}, []
    for extraction in extractions:
        stored = shelf.with_digest(extraction.document.digest)
        if stored and not stored.replaced_by:
            corrected = corrections.of_text(stored).applied(replace(extraction, document=stored.document))
            graphs[stored.key] = document_triples(corrected, stored.copies)
            entities += entity_triples(corrected)
    _rewrite(store, layer, graphs, entities)


def describe_again(store: SqlStore, stored: StoredText) -> bool:
    """Bring a graph's ids, URLs, title and date into line with the copies, and return whether any had changed."""
    iri = document_iri(stored.key)
    graph = Graph(store, iri)
    before, after = set(graph.triples((iri, None, None))), about_document(stored.copies)
    changed = before.symmetric_difference(after)
    if changed:
        store.remove_triples(iri, list(before & changed))
        store.add_triples({iri: [triple for triple in after if triple in changed]})
    if any(predicate in (DCT["title"], DCT.issued) for _, predicate, _ in changed):  # occurrences depend on these
        occurrences, shared = Occurrences(store), Graph(store, ENTITY_GRAPH)
        named = set(graph.objects(None, EG.entity))
        labels = [triple for entity in named for triple in shared.triples((entity, RDFS.label, None))]
        occurrences.remove(stored.key)
        add_profiles(occurrences, {stored.key: graph}, labels)
        occurrences.settle()
    return bool(changed)


def remove_graphs(store: SqlStore, keys: Iterable[str]) -> None:
    """Take documents out of the graph. Their texts stay on the shelf."""
    occurrences = Occurrences(store)
    for key in keys:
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


def _rewrite(store: SqlStore, layer: Layer, graphs: dict[str, list[Triple]], entities: list[Triple]) -> None:
    occurrences, versions = Occurrences(store), {key: store.version(document_iri(key)) for key in graphs}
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
