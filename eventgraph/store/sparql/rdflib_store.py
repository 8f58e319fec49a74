"""The store that rdflib sees: the tables of quads, with our SPARQL engine in place of its own."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from rdflib import URIRef
from rdflib.query import Result
from rdflib.term import Identifier

from eventgraph.store.quads import SqlStore

if TYPE_CHECKING:
    from rdflib.plugins.sparql.sparql import Query

_UNION = "__UNION__"  # how rdflib names the union of all graphs to a store


class SparqlStore(SqlStore):
    def query(
        self,
        query: Query | str,
        initNs: Mapping[str, Any],
        initBindings: Mapping[str, Identifier],
        queryGraph: str,
        **_: Any,
    ) -> Result:
        """Answer a query. rdflib hands over every one on a graph of this store, so none gets past our checks."""
        from eventgraph.store.sparql.parsing import Request
        from eventgraph.store.sparql.queries import run_query  # rdflib's parser is slow to import

        if isinstance(query, str):
            text, prefixes, base = query, initNs, None
        else:
            text, prefixes, base = query._original_args
        default_graphs = None if queryGraph == _UNION else (URIRef(queryGraph),)
        return run_query(self, Request(text, prefixes or {}, initBindings or {}, base, default_graphs)).complete()
