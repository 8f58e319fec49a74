"""The algebra's operators over solutions. Joins hash one side, so no statement runs once a row."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.algebra import Call, Exists, Expression, Pattern, Var, joined, mentions
from eventgraph.store.sparql.execution import Execution, Row
from eventgraph.store.sparql.fallback.comparisons import sort_key
from eventgraph.store.sparql.fallback.expressions import Calculator, Solution
from eventgraph.store.sparql.fallback.functions import Functions

_MAX_KEYS_PASSED = 20_000


class Fallback:
    def __init__(self, execution: Execution, functions: Functions, outer: Solution) -> None:
        """`outer` is the row that an EXISTS around these patterns is tested for."""
        self._execution, self._functions, self._outer = execution, functions, outer
        self._watched = execution.clock.watched
        self._calculator = Calculator(functions, self._has_solution)
        self._tested: dict[Pattern, tuple[tuple[Var, ...], set[Row]]] = {}  # the values for which each EXISTS holds

    def solutions(self, pattern: Pattern) -> Iterator[Solution]:
        if statement := self._execution.statement(pattern, self._outer):
            rows = chain.from_iterable(self._execution.fetch(statement))
            return ({v: t for v, t in zip(statement.variables, row, strict=False) if t is not None} for row in rows)
        return self._watched(self._evaluated(pattern))

    def _evaluated(self, pattern: Pattern) -> Iterable[Solution]:
        match pattern:
            case algebra.Filter():
                return self._filtered(pattern)
            case algebra.Extend():
                return self._extended(pattern)
            case algebra.Union():
                return chain.from_iterable(map(self.solutions, pattern.parts))
            case algebra.Join():
                pairs = self._partners(*self._halves(pattern))
                return ({**left, **right} for left, rights in pairs for right in rights)
            case algebra.LeftJoin():
                return self._left_joined(pattern)
            case algebra.Minus():
                shared = pattern.right.possible.keys() - {pattern.graph}
                pairs = self._partners(pattern.inner, pattern.right)
                return (
                    left for left, rights in pairs if not any(shared & left.keys() & each.keys() for each in rights)
                )
            case algebra.Group():
                return self._grouped(pattern)
            case algebra.Select():
                return self._selected(pattern)
            case algebra.InEachGraph():
                names = list(self.solutions(algebra.NamedGraph(pattern.graph)))
                return ({**row, **name} for name in names for row in self._within(name).solutions(pattern.inner))
            case algebra.Values():
                cells = (zip(pattern.variables, row, strict=True) for row in pattern.rows)
                return ({variable: term for variable, term in row if term is not None} for row in cells)
        raise QueryError("A path in the query is nested too deeply for the database.")

    def _filtered(self, pattern: algebra.Filter) -> Iterator[Solution]:
        inner, rest = pattern.inner, list(pattern.conditions)
        if len(rest) > 1 and self._execution.statement(inner, self._outer):  # SQL still tests what it can
            easy = [each for each in rest if self._execution.statement(algebra.Filter(inner, (each,)), self._outer)]
            if len(easy) < len(rest):
                inner, rest = algebra.Filter(inner, tuple(easy)), [c for c in rest if not any(c is e for e in easy)]
        rows = self._with_tests(self.solutions(inner), rest)
        return (row for row in rows if self._calculator.holds(rest, self._visible(row)))

    def _extended(self, pattern: algebra.Extend) -> Iterator[Solution]:
        for row in self._with_tests(self.solutions(pattern.inner), [pattern.expression]):
            if not isinstance(pattern.inner, algebra.Extend):
                self._functions.bnodes.clear()  # BNODE("a") is one node within a solution, and another in the next
            value = self._calculator.value(pattern.expression, self._visible(row))
            if value is None:
                yield row
            elif row.get(pattern.variable, value) == value:
                yield {**row, pattern.variable: value}

    def _left_joined(self, pattern: algebra.LeftJoin) -> Iterator[Solution]:
        for left, rights in self._partners(pattern.inner, pattern.right):
            both: Iterator[Solution] = self._watched({**left, **right} for right in rights)
            yield from [row for row in both if self._calculator.holds(pattern.conditions, self._visible(row))] or [left]

    def _grouped(self, pattern: algebra.Group) -> Iterator[Solution]:
        groups: dict[tuple[Node | None, ...], list[Solution]] = defaultdict(list, {} if pattern.keys else {(): []})
        for row in self._hiding(pattern.visible).solutions(pattern.inner):
            groups[tuple(map(row.get, pattern.keys))].append(row)
        for key, rows in groups.items():
            results = (self._calculator.aggregated(each, self._watched(rows)) for each in pattern.aggregates.values())
            cells = zip((*pattern.keys, *pattern.aggregates), (*key, *results), strict=True)
            yield {variable: term for variable, term in cells if term is not None}

    def _selected(self, pattern: algebra.Select) -> Iterator[Solution]:
        inside = self._hiding(pattern.variables)
        in_order = replace(pattern, is_distinct=False, offset=0, limit=None)
        rows: Iterable[Solution]
        if pattern.is_distinct and self._execution.statement(in_order, self._outer):
            rows = self.solutions(in_order)
        else:
            rows = inside.solutions(pattern.inner)
            for expression, is_descending in reversed(pattern.order):
                keyed = [(sort_key(self._calculator.value(expression, row)), row) for row in self._watched(rows)]
                rows = [row for _, row in sorted(keyed, key=lambda pair: pair[0], reverse=is_descending)]
            rows = ({variable: row[variable] for variable in pattern.variables if variable in row} for row in rows)
        if pattern.is_distinct:
            rows = once_each(rows, lambda row: tuple(map(row.get, pattern.variables)))
        return islice(islice(rows, pattern.offset, None), pattern.limit)

    def _halves(self, join: algebra.Join) -> tuple[Pattern, Pattern]:
        """First what kept the join from being one statement, so that the rest can be looked up from its rows."""
        others = [part for part in join.parts if not isinstance(part, algebra.Triple)]
        hard = [part for part in others if not self._execution.statement(part, self._outer)]
        computing = [part for part in others if not isinstance(part, algebra.Values | algebra.Closure)]
        first = (hard or computing)[:1] or join.parts[: len(join.parts) // 2]
        return joined(first), joined(part for part in join.parts if part not in first)

    def _partners(self, left: Pattern, right: Pattern) -> Iterator[tuple[Solution, list[Solution]]]:
        """Each solution of the left side with those of the right that agree with it."""
        lefts = list(self.solutions(left))
        linking = tuple(variable for variable in right.possible if variable in right.certain)
        linking = tuple(variable for variable in linking if all(variable in row for row in lefts))
        keys = list(dict.fromkeys(tuple(row[variable] for variable in linking) for row in lefts))
        if linking and len(keys) <= _MAX_KEYS_PASSED:
            narrowed = joined([right, algebra.Values(linking, [*keys])])
            right = narrowed if self._execution.statement(narrowed, self._outer) else right
        index = defaultdict(list)
        for row in self.solutions(right):
            index[tuple(map(row.get, linking))].append(row)
        for row in self._watched(lefts):
            yield row, [other for other in index.get(tuple(map(row.get, linking)), ()) if _agree(row, other)]

    def _with_tests(self, rows: Iterable[Solution], expressions: Iterable[Expression]) -> Iterable[Solution]:
        """The rows, once each EXISTS in the expressions has been put to SQL for all of them together."""
        for expression in expressions:
            if isinstance(expression, Call):
                rows = self._with_tests(rows, expression.arguments)
            elif isinstance(expression, Exists):
                rows, linking = list(rows), tuple(dict.fromkeys(mentions(expression)))
                keys = dict.fromkeys(tuple(map(self._visible(row).get, linking)) for row in rows)
                passing = algebra.Filter(algebra.Values(linking, list(keys)), (expression,))
                if statement := self._execution.statement(passing, {}):
                    self._tested[expression.pattern] = (
                        linking,
                        set(chain.from_iterable(self._execution.fetch(statement))),
                    )
        return self._watched(rows)

    def _has_solution(self, pattern: Pattern, row: Solution) -> bool:
        if pattern in self._tested:
            linking, passing = self._tested[pattern]
            return tuple(map(row.get, linking)) in passing
        return any(_agree(row, found) for found in self._within(row).solutions(pattern))

    def _visible(self, row: Solution) -> Solution:
        return {**self._outer, **row} if self._outer else row

    def _within(self, row: Solution) -> Fallback:
        return Fallback(self._execution, self._functions, self._visible(row))

    def _hiding(self, but: Collection[Var]) -> Fallback:
        return Fallback(self._execution, self._functions, {v: term for v, term in self._outer.items() if v in but})


def once_each[T](items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[T]:
    seen = set()
    for item in items:
        if (mark := key(item)) not in seen:
            seen.add(mark)
            yield item


def _agree(left: Solution, right: Solution) -> bool:
    return all(left.get(variable, term) == term for variable, term in right.items())
