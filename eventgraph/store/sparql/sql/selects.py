"""SELECT: order, projection, DISTINCT and slice."""

from collections.abc import Callable
from typing import Any

import sqlalchemy

from eventgraph.store.backends.base import Sql
from eventgraph.store.sparql.algebra import Select, variables_in
from eventgraph.store.sparql.sql.blocks import Block, Unsupported, integer
from eventgraph.store.sparql.sql.context import Context, Given, Scope, exported, imported
from eventgraph.store.sparql.sql.joins import expressions
from eventgraph.store.sparql.sql.values import Amount, Computed, Constant, Value


def subselect(context: Context, pattern: Select, block: Block, given: Given) -> Scope:
    rows, scope = statement(context, pattern, given, exported)
    source, columns = context.subquery(rows)
    block.join(source)
    return imported(scope, columns)


def statement(
    context: Context, pattern: Select, given: Given, columns: Callable[[Scope], list[Sql]]
) -> tuple[sqlalchemy.Select[Any], Scope]:
    """`columns` says what to select for the projected variables."""
    block = Block()
    given = Given(outer={variable: value for variable, value in given.outer.items() if variable in pattern.variables})
    scope = context.compile(pattern.inner, block, given)
    projected = {variable: scope[variable] for variable in pattern.variables if variable in scope}
    if pattern.is_distinct:
        if any(each in scope and each not in projected for key, _ in pattern.order for each in variables_in(key)):
            raise Unsupported
        source, distinct = context.subquery(block.select(exported(projected)).distinct())
        block = Block()
        block.join(source)
        scope = projected = imported(projected, distinct)
    rows = block.select(columns(projected))
    for expression, is_descending in pattern.order:
        for key in _sort_keys(expressions(context, scope, given).value(expression)):
            rows = rows.order_by(key.desc().nulls_last() if is_descending else key.asc().nulls_first())
    if pattern.limit is not None:
        rows = rows.limit(integer(pattern.limit))
    return rows.offset(integer(pattern.offset)) if pattern.offset else rows, projected


def _sort_keys(value: Value) -> list[Sql]:
    if isinstance(value, Constant) or not value.kinds:
        return []
    if isinstance(value, Amount):
        return [value.read(lambda fields: fields.kind)] * (len(value.kinds) > 1) + [value.number]
    return [value.value if isinstance(value, Computed) and value.has_one_head else value.code()]
