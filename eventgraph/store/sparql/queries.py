"""Parsing and running a query that can only read, and only from the store."""

import re
from collections.abc import Iterator, Mapping

from pyparsing import ParseBaseException
from rdflib import Graph, URIRef
from rdflib.paths import Path
from rdflib.plugins.sparql import prepareQuery
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import Query
from rdflib.query import Result
from rdflib.term import Identifier
from sqlalchemy.exc import DBAPIError

from eventgraph.errors import QueryError
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.evaluation import register

_UPDATE = re.compile(r"(insert|delete|load|clear|drop|create|copy|move|add|with)\b", re.IGNORECASE)

register()


def parse_query(text: str, prefixes: Mapping[str, str]) -> Query:
    try:
        return prepareQuery(text, initNs=prefixes)
    except ParseBaseException as error:
        if _UPDATE.match(text, error.loc):
            raise QueryError("Queries only read: use SELECT, ASK, CONSTRUCT or DESCRIBE.") from error
        rest = error.line[error.column - 1 :][:40]
        place = f"line {error.lineno}, column {error.column}, from {rest!r} on" if rest else "its end"
        raise QueryError(f"The query is not valid SPARQL at {place}.") from error
    except Exception as error:  # rdflib raises a bare Exception for an unknown prefix
        raise QueryError(f"The query is not valid SPARQL: {error}.") from error


def run_query(
    store: SqlStore, query: Query, bindings: Mapping[str, Identifier] | None = None, graph: URIRef | None = None
) -> Result:
    """The whole result, which stays valid when the transaction has ended. Without `graph`, all graphs are read."""
    if any(isinstance(part, CompValue) and part.name == "ServiceGraphPattern" for part in parts_of(query.algebra)):
        raise QueryError("SERVICE is not allowed: a query reads only the store.")
    for clause in query.algebra.datasetClause or ():
        name = clause.default or clause.named
        if next(store.triples((None, None, None), Graph(store, name)), None) is None:
            raise QueryError(f"FROM names only graphs in the store, and <{name}> is not one.")  # rdflib would fetch it
    try:
        source = Graph(store, graph) if graph else store.dataset()
        result = source.query(query, initBindings=bindings, use_store_provided=False)
        len(result)
    except DBAPIError:
        raise
    except Exception as error:  # such as a bad regular expression, or a sum of words
        raise QueryError(f"The query cannot be evaluated: {error}.") from error
    return result


def parts_of(part: object) -> Iterator[object]:
    """Every operator, path and term in a parsed query."""
    yield part
    inner: list[object] = []
    if isinstance(part, CompValue):
        inner = [value for key, value in dict.items(part) if key != "_vars"]
        inner += [vars(part).get("graph")]  # rdflib keeps the pattern of an EXISTS apart
    elif isinstance(part, dict):
        inner = [*part, *part.values()]
    elif isinstance(part, Path):
        inner = list(vars(part).values())
    elif isinstance(part, list | tuple):
        inner = list(part)
    for child in inner:
        yield from parts_of(child)
