"""The parts of SPARQL's algebra that are taken from rdflib when the graph is in our store."""

from collections import defaultdict
from collections.abc import Iterator

from rdflib.paths import Path
from rdflib.plugins.sparql import CUSTOM_EVALS
from rdflib.plugins.sparql.evaluate import evalBGP, evalPart
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.plugins.sparql.sparql import FrozenBindings, QueryContext
from rdflib.term import BNode, Node

from eventgraph.store.quads import SqlStore, graph_name
from eventgraph.store.sparql.joins import GRAPH_PARAMETER, PreparedJoin, prepare_join
from eventgraph.store.sparql.ordering import join_order
from eventgraph.store.sparql.patterns import Pattern, flattened

_Solution = dict[Node, Node]


def register() -> None:
    """Other rdflib graphs in the process are evaluated as before."""
    CUSTOM_EVALS["eventgraph"] = _evaluate


def _evaluate(context: QueryContext, part: CompValue) -> Iterator[FrozenBindings]:
    store = context.graph.store if context.graph is not None else None
    if isinstance(store, SqlStore):
        if part.name == "BGP":
            return _basic_pattern(context, part, store)
        # rdflib compares every solution on the left with every one on the right.
        if part.name == "Join" and not part.lazy:
            return (left.merge(right) for left, rights in _partners(context, part) for right in rights)
        if part.name == "Minus":
            return (left for left, rights in _partners(context, part) if all(map(left.disjointDomain, rights)))
    raise NotImplementedError


def _basic_pattern(context: QueryContext, part: CompValue, store: SqlStore) -> Iterator[FrozenBindings]:
    key = tuple(part.triples)
    if key not in store.prepared:
        store.prepared[key] = tuple(flattened(key))
    for solution in _solutions(context, store.prepared[key], dict(context.bindings.items()), store):
        yield FrozenBindings(context, {name: term for name, term in solution.items() if type(name) is not BNode})


def _solutions(
    context: QueryContext, patterns: tuple[Pattern, ...], known: _Solution, store: SqlStore
) -> Iterator[_Solution]:
    if not patterns:
        yield known
        return
    graph = graph_name(context.graph)
    given = frozenset(variable for pattern in patterns for variable in pattern.variables if variable in known)
    key = patterns, given, graph is None
    if key not in store.prepared:
        store.prepared[key] = _prepare(patterns, given, graph is not None, store)
    join, rest = store.prepared[key]
    if join is None:  # next comes a path that SQL cannot follow
        steps = evalBGP(context.thaw(FrozenBindings(context, known)), [rest[0]])
        for step in steps:
            yield from _solutions(context, rest[1:], known | dict(step), store)
        return
    parameters = {name: store.terms.id_of(known[variable]) for name, variable in join.parameters.items()}
    if graph is not None:
        parameters[GRAPH_PARAMETER] = store.terms.id_of(graph)
    for row in store.rows(join.statement, parameters):
        yield from _solutions(context, rest, known | dict(zip(join.columns, row, strict=False)), store)


def _prepare(
    patterns: tuple[Pattern, ...], given: frozenset[Node], in_one_graph: bool, store: SqlStore
) -> tuple[PreparedJoin | None, tuple[Pattern, ...]]:
    """The first statement to run, and the patterns that it leaves, first the path with most ends known."""
    order = join_order(patterns, given, store)
    rest = [pattern for pattern in patterns if pattern not in order]
    rest.sort(key=lambda pattern: (not isinstance(pattern.predicate, Path), len(set(pattern.variables) - given)))
    return prepare_join(order, given, in_one_graph, store) if order else None, tuple(rest)


def _partners(context: QueryContext, part: CompValue) -> Iterator[tuple[FrozenBindings, list[FrozenBindings]]]:
    """Each solution of the left side with the compatible ones of the right, found by hashing."""
    lefts, rights = list(evalPart(context, part.p1)), list(evalPart(context, part.p2))
    shared = list(set.intersection(*map(set, lefts + rights))) if lefts else []
    index = defaultdict(list)
    for right in rights:
        index[tuple(right[variable] for variable in shared)].append(right)
    for left in lefts:
        yield left, [right for right in index[tuple(left[variable] for variable in shared)] if left.compatible(right)]
