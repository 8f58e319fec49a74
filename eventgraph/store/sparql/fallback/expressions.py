"""An expression's value for one solution. None is an error."""

from collections.abc import Callable, Iterable, Mapping

from rdflib import BNode, Literal
from rdflib.term import Node

from eventgraph.store.sparql.algebra import Aggregate, Exists, Expression, Pattern, Var
from eventgraph.store.sparql.fallback import comparisons
from eventgraph.store.sparql.fallback.functions import Functions
from eventgraph.store.sparql.sql.comparisons import ORDERINGS

type Solution = Mapping[Var, Node]

_LITERALS = {True: Literal(True), False: Literal(False), None: None}
_ZERO = Literal(0)


class Calculator:
    def __init__(self, functions: Functions, has_solution: Callable[[Pattern, Solution], bool]) -> None:
        self._functions, self._has_solution = functions, has_solution

    def holds(self, conditions: Iterable[Expression], row: Solution) -> bool:
        return all(comparisons.truth(self.value(condition, row)) for condition in conditions)

    def value(self, expression: Expression, row: Solution) -> Node | None:
        if isinstance(expression, Var):
            return row.get(expression)
        if isinstance(expression, Node):
            return expression
        if isinstance(expression, Exists):
            return _LITERALS[self._has_solution(expression.pattern, row)]
        name = expression.name
        values = (self.value(argument, row) for argument in expression.arguments)
        if name in ("&&", "||"):
            return _LITERALS[_connected(map(comparisons.truth, values), deciding=name == "||")]
        if name == "COALESCE":
            return next((value for value in values if value is not None), None)
        if name == "BOUND":
            return _LITERALS[next(values) is not None]
        if name in ("!", "IF"):
            if (truth := comparisons.truth(next(values))) is None:
                return None
            return _LITERALS[not truth] if name == "!" else self.value(expression.arguments[1 if truth else 2], row)
        if name in ("=", "IN"):
            left = next(values)
            tests = (None if left is None or right is None else comparisons.equal(left, right) for right in values)
            return _LITERALS[_connected(tests, deciding=True)]
        arguments = [value for value in values if value is not None]
        return self._called(name, arguments) if len(arguments) == len(expression.arguments) else None

    def aggregated(self, aggregate: Aggregate, rows: Iterable[Solution]) -> Node | None:
        name, argument = aggregate.name, aggregate.argument
        if argument is None:
            named = (frozenset(pair for pair in row.items() if pair[0][0] != ".") for row in rows)
            return Literal(len(set(named) if aggregate.is_distinct else list(rows)))
        every = [self.value(argument, row) for row in rows]
        every = list(dict.fromkeys(every)) if aggregate.is_distinct else every
        values = [value for value in every if value is not None]
        if name in ("COUNT", "SAMPLE"):
            return Literal(len(values)) if name == "COUNT" else next(iter(values), None)
        if len(values) < len(every):
            return None
        if name in ("MIN", "MAX"):
            return (min if name == "MIN" else max)(values, key=comparisons.sort_key, default=None)
        if name == "GROUPCONCAT":
            is_fit = not any(isinstance(value, BNode) for value in values)
            return Literal(aggregate.separator.join(map(str, values))) if is_fit else None
        total: Node | None = _ZERO
        for value in values:
            total = None if total is None else self._called("+", [total, value])
        is_mean = name == "AVG" and values
        return self._called("/", [total, Literal(len(values))]) if is_mean and total is not None else total

    def _called(self, name: str, arguments: list[Node]) -> Node | None:
        if name in ORDERINGS:
            return _LITERALS[comparisons.ordered(name, *arguments)]
        return self._functions.call(name, arguments)


def _connected(truths: Iterable[bool | None], deciding: bool) -> bool | None:
    """One deciding operand settles it, whatever errors the others are."""
    result: bool | None = not deciding
    for truth in truths:
        if truth is deciding:
            return deciding
        result = None if truth is None else result
    return result
