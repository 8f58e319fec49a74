"""A query's text, with the values of its parameters, as algebra."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from rdflib import BNode, URIRef
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.term import Node

from eventgraph.errors import QueryError, did_you_mean
from eventgraph.store.sparql.algebra import DatasetGraphs, Place, Select, Var
from eventgraph.store.sparql.grammar import parse_tree
from eventgraph.store.sparql.names import Names, canonical, descendants, mentioned
from eventgraph.store.sparql.translation import Translator, threes

_parse_tree = lru_cache(maxsize=128)(parse_tree)


@dataclass(frozen=True)
class Request:
    text: str
    prefixes: Mapping[str, object] = field(default_factory=dict)
    parameters: Mapping[str, Node | tuple[Node, ...]] = field(default_factory=dict)
    base: str | None = None
    # Either one replaces the query's FROM and FROM NAMED. Otherwise all graphs are named, and merged as the default.
    default_graphs: tuple[URIRef, ...] | None = None
    named_graphs: tuple[URIRef, ...] | None = None


@dataclass(frozen=True)
class Query:
    form: str  # SELECT, ASK, CONSTRUCT or DESCRIBE
    select: Select
    template: tuple[tuple[Place, ...], ...]  # the triples to construct, or one row of what to describe
    graphs: DatasetGraphs
    base: str | None
    iris: tuple[URIRef, ...]


def parse_query(request: Request) -> Query:
    prologue, tree = _parse_tree(request.text)
    names = Names(prologue, request.prefixes, request.base)
    for name, given in request.parameters.items():
        if isinstance(given, tuple):
            names.lists[Var(name)] = tuple(dict.fromkeys(map(canonical, given)))
        else:
            names.parameters[Var(name)] = canonical(given)
    empty = {Var(each.var[0]) for each in descendants(tree) if _is_empty_values(each)} if names.lists else set()
    if unplaced := names.lists.keys() - empty:
        name = min(unplaced)
        raise QueryError(f"A list of values for ?{name} needs `VALUES ?{name} {{}}` in the query.")
    if unknown := names.parameters.keys() - mentioned(tree):
        name = min(unknown)
        raise QueryError(f"The query has no variable ?{name}. {did_you_mean(name, mentioned(tree), '?')}".strip())
    select = Translator(names).select(tree)
    assert isinstance(select, Select)
    iris = (*names.iris, *(term for term in names.parameters.values() if isinstance(term, URIRef)))
    graphs = DatasetGraphs(request.default_graphs, request.named_graphs)
    if tree.datasetClause and graphs.default is None and graphs.named is None:
        graphs = DatasetGraphs(_graphs(tree, "default", names), _graphs(tree, "named", names))
    form = tree.name.removesuffix("Query").upper()
    if form == "ASK":
        can_drop_every_row = select.offset or select.limit == 0
        select = Select(select if can_drop_every_row else select.inner, (), limit=1)
    return Query(form, select, _template(tree, select, names), graphs, names.base, iris)


def _is_empty_values(part: object) -> bool:
    return isinstance(part, CompValue) and part.name == "InlineData" and len(part.var or ()) == 1 and not part.value


def _graphs(tree: CompValue, role: str, names: Names) -> tuple[URIRef, ...]:
    """Return the graphs of the FROM clauses ("default") or of the FROM NAMED clauses ("named")."""
    return tuple(names.iri(clause[role]) for clause in tree.datasetClause if role in clause)


def _template(tree: CompValue, select: Select, names: Names) -> tuple[tuple[Place, ...], ...]:
    if tree.name == "DescribeQuery":
        return (tuple(map(names.place, tree.var)) if tree.var else select.variables,)
    is_short = tree.where is not None and tree.where.name.startswith("Fake")  # CONSTRUCT WHERE { ... }
    triples = threes(tree.where.part[0].triples if is_short else tree.template or ())
    return tuple(tuple(each if isinstance(each, BNode) else names.place(each) for each in triple) for triple in triples)
