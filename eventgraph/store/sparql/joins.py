"""Ordered triple patterns as one SQL statement."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, cast

from rdflib.paths import MulPath
from rdflib.term import Node
from sqlalchemy import CTE, ColumnElement, FromClause, Integer, Join, Select, and_, bindparam, literal, select, true
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler

from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.patterns import Pattern, is_variable
from eventgraph.store.tables import quads

GRAPH_PARAMETER = "graph"


class PreparedJoin(NamedTuple):
    statement: Select[Any]
    parameters: dict[str, Node]  # the given variable whose id each one takes
    columns: list[Node]  # the variables that it finds


class _OrderedJoin(Join):
    inherit_cache = True


@compiles(_OrderedJoin, "sqlite")
def _cross_join(join: _OrderedJoin, compiler: SQLCompiler, **options: Any) -> str:
    """SQLite keeps the order of tables only where the join is spelt this way."""
    left, right = (compiler.process(side, **options | {"asfrom": True}) for side in (join.left, join.right))
    options.pop("asfrom", None)
    return f"{left} CROSS JOIN {right} ON {compiler.process(cast(ColumnElement[bool], join.onclause), **options)}"


def prepare_join(
    order: Sequence[Pattern], given: Collection[Node], in_one_graph: bool, store: SqlStore
) -> PreparedJoin:
    return _JoinBuilder(given, in_one_graph, store).build(order)


class _JoinBuilder:
    def __init__(self, given: Collection[Node], in_one_graph: bool, store: SqlStore) -> None:
        self._store, self._in_one_graph = store, in_one_graph
        self._parameters = {f"given{index}": variable for index, variable in enumerate(given)}
        self._given = {variable: bindparam(name, type_=Integer) for name, variable in self._parameters.items()}
        self._found: dict[Node, ColumnElement[int]] = {}

    def build(self, order: Sequence[Pattern]) -> PreparedJoin:
        joined, conditions = self._source(order[0])
        for pattern in order[1:]:
            source, links = self._source(pattern)
            joined = _OrderedJoin(joined, source, and_(true(), *links))
        # A join that finds nothing new still has a row for each match, which needs some term to decode.
        columns = self._found.values() or [self._value(order[0].subject)]
        return PreparedJoin(
            select(*columns).select_from(joined).where(*conditions), self._parameters, list(self._found)
        )

    def _source(self, pattern: Pattern) -> tuple[FromClause, list[ColumnElement[bool]]]:
        if pattern.is_closure:
            is_forward = not is_variable(pattern.subject) or pattern.subject in self._given
            anchor, free = (pattern.subject, pattern.object) if is_forward else (pattern.object, pattern.subject)
            closure = self._closure(anchor, cast(MulPath, pattern.predicate), is_forward)
            return closure, self._bind(free, closure.c.node)
        quad = quads.alias()
        conditions = [self._in_graph(quad)] if self._in_one_graph else self._store.is_first_copy(quad)
        for column, part in zip(quad.c, pattern, strict=False):
            conditions += self._bind(cast(Node, part), column)
        return quad, conditions

    def _closure(self, anchor: Node, path: MulPath, is_forward: bool) -> CTE:
        """The nodes that the path reaches from `anchor`. UNION drops those already seen, and so ends cycles."""

        def step(origin: ColumnElement[int]) -> Select[Any]:
            quad = quads.alias()
            near, far = (quad.c.s, quad.c.o) if is_forward else (quad.c.o, quad.c.s)
            reached = select(far.label("node")).where(near == origin, quad.c.p == self._value(cast(Node, path.path)))
            return reached.where(self._in_graph(quad)) if self._in_one_graph else reached

        start = self._value(anchor)
        closure = (select(start.label("node")) if path.zero else step(start).distinct()).cte(recursive=True)
        return closure.union(step(closure.c.node))

    def _bind(self, part: Node, column: ColumnElement[int]) -> list[ColumnElement[bool]]:
        if is_variable(part) and part not in self._given and part not in self._found:
            self._found[part] = column
            return []
        return [column == self._value(part)]

    def _value(self, part: Node) -> ColumnElement[int]:
        if not is_variable(part):
            return literal(self._store.terms.id_of(part))
        return self._given[part] if part in self._given else self._found[part]

    @staticmethod
    def _in_graph(quad: FromClause) -> ColumnElement[bool]:
        return quad.c.g == bindparam(GRAPH_PARAMETER, type_=Integer)
