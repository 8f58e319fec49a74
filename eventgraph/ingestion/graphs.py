"""Writing and removing a document's graph whole, and telling the derived layers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import batched

from rdflib import OWL, RDF, XSD, Graph, Literal, URIRef
from rdflib.term import Node

from eventgraph.derived.articles import Article, article_of, stored_article
from eventgraph.derived.layers import Layers
from eventgraph.events import Extraction
from eventgraph.graph.loading import DocumentGraph
from eventgraph.graph.schemas import of_other_schemas
from eventgraph.graph.triples import about_document, document_triples
from eventgraph.graph.vocabulary import DCT, EG, RANK_GRAPH, document_iri, document_key, occurrence_iri, schema_graph
from eventgraph.ingestion.ontologies import load_ontology
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.store.quads import SqlStore, Triple
from eventgraph.store.readers import ReadBy, Readers
from eventgraph.store.texts import StoredText, TextStore

_DOCUMENTS_A_REWRITE = 200


def write_graphs(store: SqlStore, extractions: Sequence[Extraction], read_by: ReadBy) -> None:
    """Write these texts' events in place of their earlier ones of the same schema. An earlier version gets no graph."""
    texts, corrections = TextStore(store.connection), StoredCorrections(store)
    change = _Rewrite(store, read_by.schema)
    for extraction in extractions:
        stored = texts.with_digest(extraction.document.digest)
        if stored and not stored.replaced_by:
            corrected = corrections.of_text(stored).applied(replace(extraction, document=stored.document))
            change.replace_events(corrected, document_triples(corrected, stored.copies))
            Readers(store.connection).put(stored.key, read_by)
    change.finish()


def describe_again(store: SqlStore, stored: StoredText) -> bool:
    """Bring a graph's ids, URLs, title and date into line with the copies, and return whether any had changed."""
    iri = document_iri(stored.key)
    before, after = set(Graph(store, iri).triples((iri, None, None))), about_document(stored.copies)
    changed = before.symmetric_difference(after)
    if changed:
        store.remove_triples(iri, list(before & changed))
        store.add_triples({iri: [triple for triple in after if triple in changed]})
    if any(predicate in (DCT["title"], DCT.issued) for _, predicate, _ in changed):  # the layers depend on these
        layers = Layers(store)
        layers.remove(stored.key)
        layers.add([stored_article(store, stored.key)])
        layers.settle()
    return bool(changed)


def remove_graphs(store: SqlStore, keys: Iterable[str]) -> None:
    """Take documents out of the graph. Their texts stay in the store."""
    layers = Layers(store)
    for key in keys:
        _remove_graph(store, key, layers)
        Readers(store.connection).remove(key)
    layers.settle()


def remove_schema(store: SqlStore, schema: str) -> None:
    """Remove a user's schema with its events. The documents stay."""
    ontology, everything, readers = Graph(store, schema_graph(schema)), store.dataset(), Readers(store.connection)
    events = (event for each in ontology.subjects(RDF.type, OWL.Class) for event in everything.subjects(RDF.type, each))
    keys = {key for event in events if (key := document_key(str(event).partition("#")[0]))}
    keys.update(key for key, schemas in readers.of_all().items() if schema in schemas)
    for batch in batched(sorted(keys), _DOCUMENTS_A_REWRITE, strict=False):
        change = _Rewrite(store, schema)
        for key in batch:
            change.remove_events(key)
            readers.remove(key, schema)
        change.finish()
    store.remove_graph(ontology)


def save_ranks(store: SqlStore, scores: Mapping[str, float]) -> None:
    """Store scores in place of those saved before, for the events and occurrences that are still there."""
    load_ontology(store)
    store.remove_graph(Graph(store, RANK_GRAPH))
    nodes = {URIRef(node): Literal(f"{score:.6f}", datatype=XSD.decimal) for node, score in scores.items()}
    stored = store.terms.find(nodes)
    store.add_triples({RANK_GRAPH: [(node, EG.rank, score) for node, score in nodes.items() if node in stored]})


class _Rewrite:
    """Changes the events of one schema in several documents. `finish` writes them all at once, which is quicker."""

    def __init__(self, store: SqlStore, schema: str) -> None:
        self._store, self._schema = store, schema
        self._layers = Layers(store)
        self._graphs: dict[Node, list[Triple]] = {}
        self._articles: dict[str, Article] = {}

    def replace_events(self, extraction: Extraction, triples: list[Triple]) -> None:
        document = extraction.document
        kept = self._take_out(document.key, triples)
        events = [*extraction.events, *(kept.events if kept else ())]
        self._articles[document.key] = article_of(document.key, document.title, document.date, events)

    def remove_events(self, key: str) -> None:
        if kept := self._take_out(key, []):
            self._articles[key] = kept

    def finish(self) -> None:
        if self._graphs:
            self._store.add_triples(self._graphs)
        self._layers.add(list(self._articles.values()))
        self._layers.settle()

    def _take_out(self, key: str, new: list[Triple]) -> Article | None:
        """Remove a document's graph, if it has one, and note the next. Returns the article without this schema."""
        iri = document_iri(key)
        if not self._store.has_graph(iri):
            if new:
                self._graphs[iri] = new
            return None
        old = list(Graph(self._store, iri))
        self._graphs[iri] = new + of_other_schemas(iri, old, self._schema, new)
        _remove_graph(self._store, key, self._layers)
        graph = DocumentGraph(iri, old)
        return article_of(key, graph.title, graph.date, graph.events(but_for_schema=self._schema))


def _remove_graph(store: SqlStore, key: str, layers: Layers) -> None:
    """Remove a document's graph, with its saved ranks and its part of each layer."""
    graph = Graph(store, document_iri(key))
    layers.remove(key)
    if store.has_graph(RANK_GRAPH):
        events = list(graph.subjects(EG.status))
        for node in (*events, *(occurrence_iri(str(event)) for event in events)):
            store.remove((node, None, None), Graph(store, RANK_GRAPH))
    store.remove_graph(graph)
