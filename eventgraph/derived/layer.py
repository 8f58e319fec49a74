"""What every derived layer offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from rdflib import Graph, URIRef

from eventgraph.derived.articles import Article
from eventgraph.graph.vocabulary import layer_graph
from eventgraph.interpretation.linking_model import LinkingModel
from eventgraph.store.quads import SqlStore


class Layer(ABC):
    """A graph that is a function of the stored articles, whatever the order in which they came and went.

    An instance serves one change: calls of `remove`, then of `add`, then one of `settle`. An article that changes is
    removed and added again.
    """

    name: ClassVar[str]  # in lower-case letters. The layer's graph is urn:eventgraph:NAME
    version: ClassVar[int]  # raise it when a rule changes, and every store works the layer out again

    def __init__(self, store: SqlStore, linking: LinkingModel) -> None:
        self.store, self.linking = store, linking

    @property
    def graph(self) -> URIRef:
        return layer_graph(self.name)

    @abstractmethod
    def add(self, articles: Sequence[Article]) -> None:
        """Take in articles whose graphs have been written."""

    @abstractmethod
    def remove(self, key: str) -> None:
        """Forget an article. Its graph is still in the store."""

    @abstractmethod
    def settle(self) -> None:
        """Finish what `add` and `remove` have put off. The layers before this one have settled already."""

    def clear(self) -> None:
        """Delete all that the layer has stored, before it is rebuilt."""
        self.store.remove_graph(Graph(self.store, self.graph))
