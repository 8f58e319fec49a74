"""What the parts of the compiler share while they make one statement."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rdflib import URIRef
from rdflib.term import Node
from sqlalchemy import FromClause, and_, func, null, or_

from eventgraph.store.backends.base import Selection, Sql
from eventgraph.store.clock import Clock
from eventgraph.store.encoding import encode
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.algebra import DatasetGraphs, Pattern, Var, mentions
from eventgraph.store.sparql.ordering import Planner
from eventgraph.store.sparql.sql.blocks import Block, columns_of, integer
from eventgraph.store.sparql.sql.values import Constant, Term, Value, alike

type Scope = dict[Var, Value]


class Given(NamedTuple):
    """What is known where a pattern is compiled."""

    hints: Mapping[Var, Term] = {}  # a solution that disagrees will be dropped later, so need not be made
    outer: Mapping[Var, Value] = {}  # the row that an EXISTS is tested for, whose values hold all through the pattern

    def knowing(self, scope: Scope) -> Given:
        return self._replace(hints={**self.hints, **certain_terms(scope)})

    @property
    def known(self) -> dict[Var, Term]:
        return {**self.hints, **certain_terms(self.outer)}


class Context:
    def __init__(
        self,
        root: Pattern,
        store: SqlStore,
        graphs: DatasetGraphs,
        clock: Clock,
        compile_pattern: Callable[[Context, Pattern, Block, Given], Scope],
    ) -> None:
        self.store, self.dialect, self.clock = store, store.backend.dialect, clock
        self.planner = Planner(store, clock)
        self.default_graphs = _graph_ids(store, graphs.default)
        self.named_graphs = _graph_ids(store, graphs.named)
        self._mentions = Counter(mentions(root))
        self._compile = compile_pattern
        self._aliases = count()
        self._constants: dict[Node, Constant] = {}

    def compile(self, pattern: Pattern, block: Block, given: Given) -> Scope:
        """Add the pattern to the block, and return the values of its variables."""
        self.clock.check()
        return self._compile(self, pattern, block, given)

    def needed(self, scope: Scope, *within: object) -> Scope:
        """The part of a subquery's scope that the statement uses outside these patterns and expressions."""
        inside = Counter(mentions(within))
        return {variable: value for variable, value in scope.items() if self._mentions[variable] != inside[variable]}

    def name(self, letter: str) -> str:
        return f"{letter}{next(self._aliases)}"

    def term(self, column: Sql, kinds: frozenset[str]) -> Term:
        return Term(column, self._aliases, kinds=kinds, is_certain=True)

    def constant(self, term: Node) -> Constant:
        if term not in self._constants:
            key = self.store.terms.id_of(term)
            key = key if key > 0 else -1 - len(self._constants)
            absent: dict[int, Constant] = {}
            details = {"kinds": frozenset(encode(term).kind), "is_certain": True, "dialect": self.dialect}
            self._constants[term] = Constant(integer(key), self._aliases, absent, term=term, key=key, **details)  # type: ignore[arg-type]
            absent.update({key: self._constants[term]} if key < 0 else {})
        return self._constants[term]

    def subquery(self, rows: Selection, is_lateral: bool = False) -> tuple[FromClause, list[Sql]]:
        name = self.name("s")
        if is_lateral:
            return self.dialect.lateral(rows, name)
        return rows.subquery(name), columns_of(name, len(rows.selected_columns))

    def agreement(self, left: Value, right: Value) -> list[Sql]:
        """The conditions for two values to be the same term, or for one to be unbound."""
        if left is right:
            return []
        if isinstance(left, Term) and isinstance(right, Term):
            same: Sql = left.id == right.id
        else:
            same = and_(*(a.is_not_distinct_from(b) for a, b in self._paired(left, right)))
        return [or_(*(value.columns[0].is_(null()) for value in (left, right) if not value.is_certain), same)]

    def merged(self, block: Block, left: Mapping[Var, Value], right: Mapping[Var, Value]) -> Scope:
        """The scope of a join, whose conditions go into the block."""
        for variable in left.keys() & right.keys():
            block.conditions += self.agreement(left[variable], right[variable])
        return dict(left) | {variable: self.either(left.get(variable), value) for variable, value in right.items()}

    def either(self, left: Value | None, right: Value) -> Value:
        """Of two values that agree, the one that is bound."""
        if left is None or (right.is_certain and not isinstance(left, Constant)):
            return right
        return left if left.is_certain else self.first_bound([left, right])

    def first_bound(self, values: list[Value]) -> Value:
        same = alike(values, self.dialect)
        columns = (func.coalesce(*each) for each in zip(*(value.columns for value in same), strict=True))
        chosen = same[0].over(columns, any(value.is_certain for value in values))
        return replace(chosen, depth=1 + max(value.depth for value in values))

    def _paired(self, left: Value, right: Value) -> Iterable[tuple[Sql, Sql]]:
        first, second = alike([left, right], self.dialect)
        return zip(first.columns, second.columns, strict=True)


def certain_terms(scope: Mapping[Var, Value]) -> dict[Var, Term]:
    return {variable: value for variable, value in scope.items() if isinstance(value, Term) and value.is_certain}


def exported(scope: Scope) -> list[Sql]:
    return [column for value in scope.values() for column in value.columns]


def imported(scope: Scope, columns: Iterable[Sql], is_optional: bool = False) -> Scope:
    """The scope as seen in the columns that a subquery has for `exported(scope)`."""
    rest = iter(columns)
    return {variable: value.over(rest, value.is_certain and not is_optional) for variable, value in scope.items()}


def _graph_ids(store: SqlStore, names: Iterable[URIRef] | None) -> list[int] | None:
    return None if names is None else sorted({store.terms.id_of(name) for name in names})
