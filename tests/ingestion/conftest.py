from functools import cache

import pytest

from eventgraph import Document, EventGraph


@cache
def _emptied(stores):
    graph = EventGraph(stores.new())
    graph.ingest(Document("Rain fell.", id="first"))
    graph.remove("first")
    graph.close()
    return graph.db


@pytest.fixture(scope="session")
def new_graph(stores):
    """Makes stores that have only the ontology, which is quicker to copy than to load."""
    return lambda: EventGraph(stores.new(_emptied(stores)))
