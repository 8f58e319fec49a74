"""The patterns that have no others inside: triples, the names of graphs, and VALUES."""

from collections.abc import Collection
from dataclasses import replace

from rdflib import URIRef
from sqlalchemy import exists, false, literal_column, table, text

from eventgraph.store.backends.base import Sql
from eventgraph.store.encoding import IRI
from eventgraph.store.sparql.algebra import NamedGraph, OneOf, Place, Triple, Values, Var
from eventgraph.store.sparql.sql.blocks import Block, Unsupported, integer
from eventgraph.store.sparql.sql.context import Context, Given, Scope
from eventgraph.store.sparql.sql.values import ANY_KIND, RESOURCES, Constant, Term

_KINDS = {"s": RESOURCES, "p": frozenset(IRI), "o": ANY_KIND, "g": RESOURCES}


def triple(context: Context, pattern: Triple, block: Block, given: Given) -> Scope:
    name, known = context.name("q"), given.known
    columns = _quad_columns(name)
    places = {"s": pattern.subject, "p": pattern.predicate, "o": pattern.object, "g": pattern.graph}
    graphs = context.default_graphs if pattern.graph is None else context.named_graphs
    unindexed = _unindexed(context, pattern, known, graphs)
    block.join(table("quads").alias(name))
    scope: Scope = {}
    for position, place in places.items():
        column = without_index(columns[position]) if position in unindexed else columns[position]
        if isinstance(place, OneOf):
            block.conditions += _is_one_of(context, column, place)
        elif place is not None:
            bind(context, place, context.term(columns[position], _KINDS[position]), block, given, scope, column)
    block.conditions += _among(columns["g"], graphs, is_indexed=unindexed == "po")
    if pattern.graph is None and (graphs is None or len(graphs) > 1) and (repeating := _repeating(context, pattern)):
        is_unique = without_index(columns["p"]).not_in(list(map(integer, repeating)))
        block.conditions.append(is_unique | _is_first_copy(context.name("q"), columns, graphs))
    return scope


def bind(
    context: Context, place: Place, found: Term, block: Block, given: Given, scope: Scope, column: Sql | None = None
) -> None:
    """Have a place in a pattern take a table's column: as its variable's value, or as a condition."""
    column = found.id if column is None else column
    if not isinstance(place, Var):
        block.conditions.append(column == context.constant(place).id)
        return
    known = scope.get(place) or given.known.get(place)
    if isinstance(known, Term):
        block.conditions.append(column == known.id)
        scope[place] = known
        return
    if outer := given.outer.get(place):
        if not isinstance(outer, Term):
            raise Unsupported  # no index leads from a computed value to its quads
        block.conditions += context.agreement(outer, found)
    scope[place] = found


def without_index(column: Sql) -> Sql:
    """Keeps the database from looking the column up, where another index is the better way."""
    return column + integer(0)


def _unindexed(context: Context, pattern: Triple, known: Collection[Var], graphs: list[int] | None) -> str:
    """No index has the graph beside the predicate or the object, so without a subject one of the two must yield."""
    is_in_one_graph = pattern.graph in known if isinstance(pattern.graph, Var) else pattern.graph is not None
    if not isinstance(pattern.subject, Var) or pattern.subject in known or not (is_in_one_graph or graphs):
        return ""
    if is_in_one_graph:
        graphs = [context.constant(pattern.graph).key] if isinstance(pattern.graph, URIRef) else None
    return "po" if context.planner.are_graphs_narrower(pattern, known, graphs) else "g"


def _is_first_copy(name: str, columns: dict[str, Sql], graphs: list[int] | None) -> Sql:
    """The union of graphs is a set."""
    twin = _quad_columns(name)
    is_earlier_copy = [*(twin[position] == columns[position] for position in "spo"), twin["g"] < columns["g"]]
    return ~exists().select_from(table("quads").alias(name)).where(*is_earlier_copy, *_among(twin["g"], graphs))


def _is_one_of(context: Context, column: Sql, predicate: OneOf) -> list[Sql]:
    is_among = column.in_([context.constant(iri).id for iri in sorted(predicate.iris)])
    return [~is_among if predicate.is_negated else is_among] * bool(predicate.iris)


def _quad_columns(name: str) -> dict[str, Sql]:
    return {position: literal_column(f"{name}.{position}") for position in "spog"}


def _among(column: Sql, graphs: list[int] | None, is_indexed: bool = False) -> list[Sql]:
    if not graphs:
        return [] if graphs is None else [false()]
    return [(column if is_indexed else without_index(column)).in_(list(map(integer, graphs)))]


def _repeating(context: Context, pattern: Triple) -> list[int]:
    """The predicates that it can match and that have a triple in two graphs."""
    repeating, predicate = context.planner.statistics.repeating, pattern.predicate
    if isinstance(predicate, Var) or (isinstance(predicate, OneOf) and predicate.is_negated):
        return sorted(repeating)
    iris = predicate.iris if isinstance(predicate, OneOf) else [predicate]
    return sorted(repeating.intersection(context.constant(iri).key for iri in iris))


def named_graph(context: Context, pattern: NamedGraph, block: Block, given: Given) -> Scope:
    name = context.name("g")
    column: Sql = literal_column(f"{name}.id")
    scope: Scope = {}
    block.join(table("graphs").alias(name))
    bind(context, pattern.graph, context.term(column, RESOURCES), block, given, scope)
    block.conditions += _among(column, context.named_graphs, is_indexed=True)
    return scope


def values(context: Context, pattern: Values, block: Block, given: Given) -> Scope:
    context.store.terms.find(term for row in pattern.rows for term in row if term is not None)
    if len(pattern.rows) <= 1:
        block.conditions += [] if pattern.rows else [false()]
        cells = zip(pattern.variables, *pattern.rows, strict=False) if pattern.rows else ()
        return {variable: context.constant(term) for variable, term in cells if term is not None}
    rows = [[None if term is None else context.constant(term) for term in row] for row in pattern.rows]
    known = given.known.get(pattern.variables[0]) if len(pattern.variables) == len(pattern.certain) == 1 else None
    if known and len(set(pattern.rows)) == len(rows):
        block.conditions.append(without_index(known.id).in_([cell.id for (cell,) in rows if cell]))
        return {pattern.variables[0]: known}
    name = context.name("v")
    listed = ", ".join(
        f"({', '.join(map(_spelt, row or [None]))})" for row in rows
    )  # only ids, so never the user's text
    block.join(text(f"VALUES {listed}").columns().subquery(name))
    return {
        variable: _column(context, f"{name}.column{index + 1}", [row[index] for row in rows])
        for index, variable in enumerate(pattern.variables)
    }


def _spelt(cell: Constant | None) -> str:
    return "CAST(NULL AS BIGINT)" if cell is None else str(cell.key)


def _column(context: Context, name: str, cells: list[Constant | None]) -> Term:
    bound = [cell for cell in cells if cell]
    absent = {cell.key: cell for cell in bound if cell.key < 0}
    kinds = frozenset().union(*(cell.kinds for cell in bound))
    return replace(context.term(literal_column(name), kinds), absent=absent, is_certain=len(bound) == len(cells))
