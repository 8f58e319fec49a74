"""A pattern as one SQL statement that selects the codes of its terms."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rdflib.term import Node

from eventgraph.store.backends.base import Sql
from eventgraph.store.clock import Clock
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.algebra import DatasetGraphs, Pattern, Var
from eventgraph.store.sparql.sql import closures, groups, joins, leaves, selects
from eventgraph.store.sparql.sql.blocks import Block, Unsupported
from eventgraph.store.sparql.sql.context import Context, Given, Scope
from eventgraph.store.sparql.sql.values import NO_TEXT


class Statement(NamedTuple):
    sql: str
    parameters: Any  # as the driver takes them
    variables: tuple[Var, ...]


def compiled(
    pattern: Pattern, store: SqlStore, graphs: DatasetGraphs, clock: Clock, outer: Mapping[Var, Node]
) -> Statement | None:
    """Compile the pattern, or return None if SQL cannot do all of it.

    `outer` is the row that an EXISTS around the pattern is tested for.
    """
    everything = tuple(pattern.possible | dict.fromkeys(outer))  # so that the outer row is seen all through it
    select = pattern if isinstance(pattern, algebra.Select) else algebra.Select(pattern, everything)

    def codes(scope: Scope) -> list[Sql]:
        return [scope[variable].code() if variable in scope else NO_TEXT for variable in select.variables]

    context = Context(select, store, graphs, clock, _compile)
    given = Given(outer={variable: context.constant(term) for variable, term in outer.items()})
    try:
        rows, _ = selects.statement(context, select, given, codes)
        expanded = rows.compile(store.connection, linting=0).construct_expanded_state()
    except Unsupported, RecursionError:
        return None
    parameters = expanded.positional_parameters if expanded.positiontup is not None else expanded.parameters
    statement = Statement(expanded.statement, parameters, select.variables)
    return statement if store.backend.accepts(store.connection, statement.sql, parameters) else None


def _compile(context: Context, pattern: Pattern, block: Block, given: Given) -> Scope:
    if type(pattern) not in _COMPILERS:
        raise Unsupported
    return _COMPILERS[type(pattern)](context, pattern, block, given)


def _filter(context: Context, pattern: algebra.Filter, block: Block, given: Given) -> Scope:
    if isinstance(pattern.inner, algebra.Join):
        scope = joins.join(context, pattern.inner, block, given, pattern.conditions)
    else:
        scope = context.compile(pattern.inner, block, given)
    block.conditions += joins.expressions(context, scope, given).conditions(pattern.conditions)
    return scope


def _extend(context: Context, pattern: algebra.Extend, block: Block, given: Given) -> Scope:
    scope = context.compile(pattern.inner, block, given)
    value = joins.expressions(context, scope, given).value(pattern.expression)
    return context.merged(block, scope, {pattern.variable: value})


_COMPILERS: dict[type[Pattern], Callable[[Context, Any, Block, Given], Scope]] = {
    algebra.Triple: leaves.triple,
    algebra.NamedGraph: leaves.named_graph,
    algebra.Values: leaves.values,
    algebra.Closure: closures.closure,
    algebra.Join: joins.join,
    algebra.LeftJoin: joins.left_join,
    algebra.Minus: joins.minus,
    algebra.Union: joins.union,
    algebra.Filter: _filter,
    algebra.Extend: _extend,
    algebra.Group: groups.group,
    algebra.Select: selects.subselect,
}
