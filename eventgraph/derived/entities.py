"""The layer of entities: a node for each person, organisation or place that several articles can name."""

from collections.abc import Sequence

from rdflib import Graph, URIRef
from rdflib.term import Node

from eventgraph.derived.articles import Article
from eventgraph.derived.layer import Layer
from eventgraph.graph.triples import about_entity, entities_in
from eventgraph.graph.vocabulary import EG, document_iri, entity_iri
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.store.quads import SqlStore, Triple


class Entities(Layer):
    name = "entities"
    version = 1

    def __init__(self, store: SqlStore, linking: LinkingModel) -> None:
        super().__init__(store, linking)
        self._named_by_removed: set[Node] = set()

    def add(self, articles: Sequence[Article]) -> None:
        triples: list[Triple] = []
        for entity in dict.fromkeys(entities_in(event for article in articles for event in article.events)):
            if entity.iri == str(entity_iri("", entity)):  # a document's own "Smith" has the document in its IRI
                triples += about_entity(URIRef(entity.iri), entity)
        if triples:
            self.store.add_triples({self.graph: triples})

    def remove(self, key: str) -> None:
        self._named_by_removed.update(Graph(self.store, document_iri(key)).objects(None, EG.entity))

    def settle(self) -> None:
        """Delete the entities that no article names any more."""
        for entity in self._named_by_removed:
            if not self.store.holds((None, EG.entity, entity)):
                self.store.remove((entity, None, None), Graph(self.store, self.graph))
