"""The paths `?`, `*` and `+`, as recursive queries that start from whichever end is known."""

from dataclasses import replace

from sqlalchemy import BigInteger, cast, exists, literal_column, or_, select, table, union

from eventgraph.store.backends.base import Selection, Sql
from eventgraph.store.sparql.algebra import Closure, NamedGraph, Pattern, Place, Select, Triple, Union, Var
from eventgraph.store.sparql.sql.blocks import Block
from eventgraph.store.sparql.sql.context import Context, Given, Scope, certain_terms
from eventgraph.store.sparql.sql.leaves import bind, without_index
from eventgraph.store.sparql.sql.values import ANY_KIND, Constant, Term


def closure(context: Context, pattern: Closure, block: Block, given: Given) -> Scope:
    scope: Scope = {}
    if isinstance(pattern.graph, Var):
        scope = context.compile(NamedGraph(pattern.graph), block, given)
    in_graph = Given(certain_terms(scope))
    known = given.known | certain_terms(scope)
    subject, value = (known.get(end) if isinstance(end, Var) else context.constant(end) for end in _ends(pattern))
    if subject is None and value is None:
        starts = context.compile(_starts(pattern), block, in_graph)
        context.merged(block, scope, starts)
        subject = certain_terms(starts)[pattern.start]
        bind(context, pattern.subject, subject, block, given, scope)
    is_forward = subject is not None and (isinstance(subject, Constant) or not isinstance(value, Constant))
    near, far = _ends(pattern) if is_forward else reversed(_ends(pattern))
    anchor, other = (subject, value) if is_forward else (value, subject)
    assert anchor is not None
    if isinstance(near, Var):
        scope.setdefault(near, anchor)
    reached = _reached(context, pattern, anchor, is_forward, in_graph)
    other = other or (anchor if isinstance(far, Var) and far == near else None)
    if other is not None:
        block.conditions.append(without_index(other.id).in_(reached))
        return scope | ({far: other} if isinstance(far, Var) else {})
    refers_back = not isinstance(anchor, Constant) or bool(in_graph.hints)
    source, (node,) = context.subquery(reached, refers_back and block.tables is not None)
    block.join(source)
    bind(context, far, replace(context.term(node, ANY_KIND), absent=anchor.absent), block, given, scope)
    return scope


def _ends(pattern: Closure) -> tuple[Place, Place]:
    return pattern.subject, pattern.object


def _starts(pattern: Closure) -> Pattern:
    """Where a path with two free ends can begin."""
    graph = [pattern.graph] if isinstance(pattern.graph, Var) else []
    source = pattern.step if pattern.modifier == "+" else Union(_mentions(pattern))
    return Select(source, (pattern.start, *graph), is_distinct=True)


def _mentions(pattern: Closure) -> tuple[Triple, Triple]:
    node, predicate, other = pattern.start, Var(".predicate"), Var(".other")
    return Triple(node, predicate, other, pattern.graph), Triple(other, predicate, node, pattern.graph)


def _reached(context: Context, pattern: Closure, anchor: Term, is_forward: bool, in_graph: Given) -> Selection:
    near, far = (pattern.start, pattern.end) if is_forward else (pattern.end, pattern.start)

    def step(block: Block, origin: Term) -> Selection:
        found = context.compile(pattern.step, block, in_graph.knowing({near: origin}))
        context.merged(block, {near: origin, **in_graph.hints}, found)
        return block.select([cast(found[far].columns[0], BigInteger)])

    def stay() -> Selection:
        block = Block()
        if all(isinstance(end, Var) for end in _ends(pattern)):  # between variables, only for a node of the graph
            block.conditions.append(or_(*map(is_mentioned, _mentions(pattern))))
        return block.select([cast(anchor.id, BigInteger)])

    def is_mentioned(mention: Triple) -> Sql:
        block = Block()
        context.compile(mention, block, in_graph.knowing({pattern.start: anchor}))
        return exists(block.select([]))

    if pattern.modifier == "?":
        return union(stay(), step(Block(), anchor))
    name, onward = context.name("r"), Block()
    node: Sql = literal_column(f"{name}.c0")
    onward.join(table(name))
    first = stay() if pattern.modifier == "*" else step(Block(), anchor)
    # UNION drops the nodes already seen, and so ends cycles.
    nodes = union(first, step(onward, replace(context.term(node, ANY_KIND), absent=anchor.absent)))
    return select(node.label("c0")).select_from(nodes.cte(name, recursive=True, nesting=True))
