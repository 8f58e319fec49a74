"""GROUP BY and aggregates. By the standard, one unbound or unfit value leaves all but COUNT and SAMPLE unbound."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import BigInteger, Text, case, cast, func, literal_column

from eventgraph.store.backends.base import Dialect, Sql
from eventgraph.store.encoding import BLANK, DECIMAL, INTEGER, NUMBER, STRING, escaped
from eventgraph.store.sparql.algebra import Aggregate, Group
from eventgraph.store.sparql.sql.blocks import Block, Unsupported, concatenated, integer, letters, parameter
from eventgraph.store.sparql.sql.context import Context, Given, Scope, exported, imported
from eventgraph.store.sparql.sql.joins import expressions
from eventgraph.store.sparql.sql.values import ANY_KIND, Amount, Computed, Term, Value

_ID_SHIFT = 5 * 10**14  # gives every id, negative or not, as many digits
_ID_DIGITS = len(str(_ID_SHIFT))
_NUMERIC = frozenset(NUMBER)


def group(context: Context, pattern: Group, block: Block, given: Given) -> Scope:
    rows, name = Block(), context.name("s")
    given = Given(outer={variable: value for variable, value in given.outer.items() if variable in pattern.visible})
    scope = context.compile(pattern.inner, rows, given)
    inputs: list[Sql] = []

    def passed(column: Sql) -> Sql:
        inputs.append(column)
        return literal_column(f"{name}.c{len(inputs) - 1}")

    keys = {variable: scope[variable] for variable in pattern.keys if variable in scope}
    grouping = list(map(passed, exported(keys) or [integer(1)] * bool(pattern.keys)))
    results = imported(keys, grouping)
    for variable, aggregate in pattern.aggregates.items():
        if aggregate.argument is None and aggregate.is_distinct:
            raise Unsupported
        value = None if aggregate.argument is None else expressions(context, scope, given).value(aggregate.argument)
        results[variable] = _aggregated(aggregate, value, passed, context.dialect)
    groups = Block()
    groups.join(rows.select(inputs).subquery(name))
    # The count keeps a query an aggregate even if nothing else in it is.
    source, columns = context.subquery(groups.select([*exported(results), func.count()]).group_by(*grouping))
    block.join(source)
    return imported(results, columns)


def _aggregated(aggregate: Aggregate, value: Value | None, passed: Callable[[Sql], Sql], dialect: Dialect) -> Value:
    name = aggregate.name
    if value is None:
        return Amount(func.count(), INTEGER, dialect, kinds=_NUMERIC, is_certain=True)
    if name == "COUNT":
        counted = passed(value.code() if aggregate.is_distinct and len(value.columns) > 1 else value.columns[0])
        total = func.count(counted.distinct() if aggregate.is_distinct else counted)
        return Amount(total, INTEGER, dialect, kinds=_NUMERIC, is_certain=True)
    if name == "GROUPCONCAT":
        text = passed(value.read(lambda fields: fields.only(ANY_KIND - {BLANK}, fields.value)))
        whole = dialect.joined(text, parameter(escaped(aggregate.separator)), aggregate.is_distinct)
        return Computed(_if_complete(text, func.coalesce(whole, letters(""))), letters(STRING), kinds=frozenset(STRING))
    if name in ("SUM", "AVG"):
        if aggregate.is_distinct:
            raise Unsupported
        return _total(name, value, passed, dialect)
    return _extreme(name, value, passed)


def _total(name: str, value: Value, passed: Callable[[Sql], Sql], dialect: Dialect) -> Amount:
    number = passed(value.read(lambda fields: fields.only(_NUMERIC, fields.number)))
    rank = func.max(passed(value.read(lambda fields: fields.only(_NUMERIC, fields.rank))))
    total, least = dialect.sum(number), integer(INTEGER)
    if name == "AVG":
        total = dialect.calculate("/", total, func.count())
        least = case((func.count() > integer(0), integer(DECIMAL)), else_=least)
    result = _if_complete(number, func.coalesce(total, integer(0)))
    return Amount(result, dialect.greatest(func.coalesce(rank, least), least), dialect, kinds=_NUMERIC)


def _extreme(name: str, value: Value, passed: Callable[[Sql], Sql]) -> Value:
    pick = func.max if name == "MAX" else func.min
    if isinstance(value, Term) and name != "SAMPLE":
        # Codes sort as terms do, so the id rides behind its code, and is cut off the winner.
        column = passed(concatenated(value.code(), parameter("\x01"), cast(value.id + integer(_ID_SHIFT), Text)))
        winner = pick(column)
        digits = func.substr(winner, func.length(winner) - integer(_ID_DIGITS - 1))
        return value.over(iter([_if_complete(column, cast(digits, BigInteger) - integer(_ID_SHIFT))]), False)
    column, *others = map(passed, value.columns)
    result = pick(column) if name == "SAMPLE" else _if_complete(column, pick(column))
    if not others:
        return value.over(iter([result]), False)
    if not isinstance(value, Amount):
        raise Unsupported
    return replace(value, number=result, rank=func.max(others[0]), is_certain=False)


def _if_complete(column: Sql, result: Sql) -> Sql:
    return case((func.count(column) == func.count(), result))
