"""Expressions. SQL's logic of true, false and NULL is SPARQL's of true, false and error."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from rdflib import Literal
from rdflib.term import Node
from sqlalchemy import and_, case, false, not_, or_, true

from eventgraph.store.arithmetic import OPERATORS
from eventgraph.store.backends.base import Sql
from eventgraph.store.encoding import OPAQUE
from eventgraph.store.sparql.algebra import Call, Exists, Expression, Pattern, Var
from eventgraph.store.sparql.sql import comparisons, functions
from eventgraph.store.sparql.sql.blocks import Unsupported
from eventgraph.store.sparql.sql.context import Context
from eventgraph.store.sparql.sql.values import NO_ID, Constant, Value, alike

_MAX_DEPTH = 5
_CONNECTIVES: dict[str, Callable[..., Sql]] = {"&&": and_, "||": or_, "!": not_}


class Expressions:
    def __init__(self, context: Context, scope: Mapping[Var, Value], has_solution: Callable[[Pattern], Sql]) -> None:
        self._context, self._scope, self._has_solution = context, scope, has_solution
        self._dialect = context.dialect

    def conditions(self, expressions: Iterable[Expression]) -> list[Sql]:
        return [self._condition(expression) for expression in expressions]

    def value(self, expression: Expression) -> Value:
        return self._as_value(self._compiled(expression))

    def _condition(self, expression: Expression) -> Sql:
        result = self._compiled(expression)
        return comparisons.truth(result) if isinstance(result, Value) else result

    def _as_value(self, result: Value | Sql) -> Value:
        if isinstance(result, Value):
            return result
        yes, no = alike([self._context.constant(Literal(each)) for each in (True, False)], self._dialect)
        chosen = case((true(), yes.columns[0]), (false(), no.columns[0]), value=result)
        return replace(yes.over(iter([chosen]), False), depth=_MAX_DEPTH - 2)

    def _compiled(self, expression: Expression) -> Value | Sql:
        """A value, or SQL for an expression that is true or false."""
        self._context.clock.check()
        if isinstance(expression, Var):
            return self._scope.get(expression) or replace(self._context.term(NO_ID, frozenset()), is_certain=False)
        if isinstance(expression, Node):
            return self._context.constant(expression)
        if isinstance(expression, Exists):
            return self._has_solution(expression.pattern)
        if expression.name in _CONNECTIVES:
            return _CONNECTIVES[expression.name](*self.conditions(expression.arguments))
        is_choice = expression.name == "IF"
        arguments = [self.value(argument) for argument in expression.arguments[is_choice:]]
        depth = 1 + max((argument.depth for argument in arguments), default=0)
        if depth > _MAX_DEPTH:
            raise Unsupported
        result = self._chosen(expression, arguments) if is_choice else self._called(expression.name, arguments)
        return replace(result, depth=depth) if isinstance(result, Value) else result

    def _chosen(self, choice: Call, options: list[Value]) -> Value:
        condition, (yes, no) = self._condition(choice.arguments[0]), alike(options, self._dialect)
        pairs = zip(yes.columns, no.columns, strict=True)
        return yes.over((case((true(), a), (false(), b), value=condition) for a, b in pairs), False)

    def _called(self, name: str, arguments: list[Value]) -> Value | Sql:
        if name == "BOUND":
            return arguments[0].is_bound
        if name == "COALESCE" and arguments:
            return self._context.first_bound(arguments) if len(arguments) > 1 else arguments[0]
        if name == "SAMETERM":
            are_bound = and_(*(argument.is_bound for argument in arguments))
            return case((are_bound, and_(true(), *self._context.agreement(*arguments))))
        if name in ("=", "IN"):
            return or_(false(), *(comparisons.equal(arguments[0], other) for other in arguments[1:]))
        if name in comparisons.ORDERINGS:
            return comparisons.ordered(name, *arguments)
        if name in OPERATORS:
            if any(isinstance(each, Constant) and each.kinds == {OPAQUE} for each in arguments):
                raise Unsupported  # such as a period of months
            return comparisons.calculated(name, arguments[0], arguments[1], self._dialect)
        result = functions.tested(name, arguments, self._dialect)
        return functions.applied(name, arguments, self._dialect) if result is None else result
