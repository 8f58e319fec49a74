"""From rdflib's parse tree to our algebra, as in section 18.2 of the standard.

rdflib's own translation drops FILTER(false), shuffles the columns of SELECT *, and misses EXISTS outside a pattern.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pyparsing import ParseResults
from rdflib import Literal, URIRef
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.algebra import Aggregate, Call, Expression, GraphPlace, Pattern, Var, joined, variables_in
from eventgraph.store.sparql.expression_trees import ExpressionReader
from eventgraph.store.sparql.names import Names, mentioned
from eventgraph.store.sparql.paths import path_pattern

_MAX_ROWS = 2**63 - 1


class Translator:
    def __init__(self, names: Names, graph: GraphPlace = None) -> None:
        self._names, self._graph = names, graph
        self._plain = ExpressionReader(names, self.group)

    def select(self, query: CompValue) -> Pattern:
        """Any form of query, or a subquery. Without a projection it gives all its variables."""
        aggregates: dict[Var, Aggregate] = {}
        reader = ExpressionReader(self._names, self.group, aggregates)
        pattern = self.group(query.where) if query.where is not None else joined([])
        columns = [
            (Var(each.var or each.evar), each.evar and reader.read(each.expr)) for each in query.projection or ()
        ]
        having = tuple(part for each in _conditions(query.having) for part in reader.conditions(each))
        order = tuple((reader.read(each.expr), each.order == "DESC") for each in _conditions(query.orderby))
        is_grouped = bool(aggregates or query.groupby)
        if is_grouped:
            later = [*having, *(key for key, _ in order)]
            pattern = self._grouped(pattern, _conditions(query.groupby), aggregates, columns, later)
        pattern = algebra.Filter(pattern, having) if having else pattern
        if query.valuesClause is not None:
            pattern = joined([pattern, self._values(query.valuesClause)])
        for variable, expression in columns:
            if expression is not None:
                pattern = self._bind(pattern, variable, expression)
            elif variable in self._names.parameters:
                pattern = algebra.Extend(pattern, variable, self._names.parameters[variable])
        variables = [variable for variable, _ in columns] or [each for each in pattern.possible if each[0] != "."]
        bounds = query.limitoffset or CompValue("LimitOffsetClauses")
        offset, limit = (None if n is None else min(int(n), _MAX_ROWS) for n in (bounds.offset, bounds.limit))
        graph = [self._graph] if isinstance(self._graph, Var) else []
        projected = tuple(dict.fromkeys(variables + graph))
        select = algebra.Select(pattern, projected, order, query.modifier == "DISTINCT", offset or 0, limit)
        is_for_each_graph = graph and (query.limitoffset or (is_grouped and not query.groupby))
        return algebra.InEachGraph(select, graph[0]) if is_for_each_graph else select

    def group(self, group: CompValue) -> Pattern:
        pattern, conditions = self._unfiltered(group)
        return _filtered(pattern, conditions)

    def _unfiltered(self, group: CompValue) -> tuple[Pattern, tuple[Expression, ...]]:
        if group.name == "SubSelect":
            return self.select(group), ()
        parts: list[Pattern] = []
        conditions: list[Expression] = []
        # A parameter is put in place of its variable, and bound as well, for MINUS and SELECT * to see.
        if given := {each: term for each, term in self._names.parameters.items() if each in mentioned(group)}:
            parts.append(algebra.Values(tuple(given), [tuple(given.values())]))
        for part in group.part or ():
            if part.name == "Filter":
                conditions += self._plain.conditions(part.expr)
            elif part.name == "OptionalGraphPattern":
                parts = [algebra.LeftJoin(self._joined(parts), *self._unfiltered(part.graph))]
            elif part.name == "MinusGraphPattern":
                parts = [algebra.Minus(self._joined(parts), self.group(part.graph), self._graph)]
            elif part.name == "Bind":
                parts = [self._bind(self._joined(parts), Var(part.var), self._plain.read(part.expr))]
            else:
                parts += self._operands(part)
        return self._joined(parts), tuple(conditions)

    def _operands(self, part: CompValue) -> Iterator[Pattern]:
        place = self._names.place
        if part.name == "TriplesBlock":
            for subject, path, value in threes(part.triples):
                yield path_pattern(place(subject), path, place(value), self._graph, self._names)
        elif part.name == "GroupOrUnionGraphPattern":
            branches = tuple(map(self.group, part.graph))
            yield algebra.Union(branches) if len(branches) > 1 else branches[0]
        elif part.name == "InlineData":
            yield self._values(part)
        elif part.name == "GraphGraphPattern":
            name = place(part.term)
            if not isinstance(name, Var):
                graph = URIRef(str(name))
                yield from (algebra.NamedGraph(graph), Translator(self._names, graph).group(part.graph))
            elif name not in mentioned(part.graph) or all(each.name == "TriplesBlock" for each in _parts(part.graph)):
                yield Translator(self._names, name).group(part.graph)
            else:  # within the braces, the variable does not yet name the graph
                hidden = self._names.fresh()
                yield algebra.Extend(Translator(self._names, hidden).group(part.graph), name, hidden)
        else:
            raise QueryError("SERVICE is not allowed: a query reads only the store.")

    def _joined(self, parts: list[Pattern]) -> Pattern:
        pattern = joined(parts)
        if isinstance(self._graph, Var) and self._graph not in pattern.certain:
            return joined([algebra.NamedGraph(self._graph), pattern])
        return pattern

    def _bind(self, pattern: Pattern, variable: Var, expression: Expression) -> Pattern:
        if variable in self._names.parameters:
            given = self._names.parameters[variable]
            return algebra.Extend(algebra.Filter(pattern, (Call("=", (expression, given)),)), variable, given)
        if variable in pattern.possible:
            raise QueryError(f"?{variable} already has a value, so AS cannot give it another. Use a new name.")
        return algebra.Extend(pattern, variable, expression)

    def _values(self, block: CompValue) -> Pattern:
        variables = tuple(map(Var, block.var or ()))
        if len(variables) == 1 and variables[0] in self._names.lists and not block.value:
            return algebra.Values(variables, [(term,) for term in self._names.lists[variables[0]]])
        rows = [row if isinstance(row, list | ParseResults) else [row] * bool(variables) for row in block.value or ()]
        if any(len(row) != len(variables) for row in rows):
            raise QueryError(f"Each row of VALUES needs {len(variables)} value(s), one for each variable.")
        terms = [tuple(None if type(cell) is str else self._names.term(cell) for cell in row) for row in rows]
        return algebra.Values(variables, terms)

    def _grouped(
        self,
        pattern: Pattern,
        conditions: Sequence[Any],
        aggregates: dict[Var, Aggregate],
        columns: Sequence[tuple[Var, Expression | None]],
        later: Sequence[Expression],
    ) -> Pattern:
        keys = [self._graph] if conditions and isinstance(self._graph, Var) else []
        for condition in conditions:
            is_named = isinstance(condition, CompValue) and condition.name == "GroupAs"
            key = self._plain.read(condition.expr if is_named else condition)
            if is_named and condition.var:
                pattern = self._bind(pattern, Var(condition.var), key)
            elif not isinstance(key, Var):
                pattern = algebra.Extend(pattern, self._names.fresh(), key)
            keys.append(key if isinstance(key, Var) and not (is_named and condition.var) else pattern.variable)  # type: ignore[attr-defined]
        known = {*keys, *aggregates, *self._names.parameters}
        for variable, expression in columns:
            used = variables_in(variable if expression is None else expression)
            for loose in sorted(used.intersection(pattern.possible) - known):
                raise QueryError(f"?{loose} has many values in a group. Add it to GROUP BY, or use SAMPLE(?{loose}).")
            known.add(variable)
        loose_ones = set().union(*map(variables_in, later)).intersection(pattern.possible) - known
        samples = {each: Aggregate("SAMPLE", each) for each in sorted(loose_ones)}
        return algebra.Group(pattern, tuple(dict.fromkeys(keys)), aggregates | samples, self._graph)


def threes(blocks: Iterable[Iterable[Any]]) -> Iterator[tuple[Any, Any, Any]]:
    terms = (term for block in blocks for term in block)
    return zip(terms, terms, terms, strict=True)


def _conditions(clause: CompValue | None) -> list[Any]:
    return list(clause.condition) if clause else []


def _parts(group: CompValue) -> list[CompValue]:
    return [group] if group.name == "SubSelect" else group.part or []


def _filtered(pattern: Pattern, conditions: Sequence[Expression]) -> Pattern:
    """A test for one of a few IRIs or strings becomes a join, which an index can answer."""
    rest = []
    for condition in conditions:
        is_test = isinstance(condition, Call) and condition.name in ("=", "IN")
        variable, *options = condition.arguments if isinstance(condition, Call) and is_test else [None]
        terms = {each: None for each in options if isinstance(each, Node) and _equals_only_itself(each)}
        if isinstance(variable, Var) and variable in pattern.certain and len(terms) == len(options):
            pattern = joined([pattern, algebra.Values((variable,), [(term,) for term in terms])])
        else:
            rest.append(condition)
    return algebra.Filter(pattern, tuple(rest)) if rest else pattern


def _equals_only_itself(term: Node) -> bool:
    return not (isinstance(term, Literal) and term.datatype)
