"""The order of a join. A database's own planner cannot tell one predicate from another, and so picks cross products.

Each part is tried as the first, and followed by the connected part that gives the fewest rows. Rows are estimated as in
System R: a join on a variable divides by the larger of the two sides' numbers of values for it.
"""

from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import NamedTuple

from rdflib.term import Node

from eventgraph.store.clock import Clock
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.algebra import Expression, OneOf, Pattern, Triple, Var, variables_in
from eventgraph.store.sparql.statistics import MAX_COUNTED, Statistics

_FIRST_PARTS_TRIED = 8
_QUADS_A_SUBJECT, _QUADS_AN_OBJECT = 8, 4
_CLOSURE_SIZE = 8
_FILTER_KEEPS = 0.3
_LEAST_KEPT = 0.05  # two known variables are seldom as independent as the formula takes them to be


class Estimate(NamedTuple):
    """For each row that comes in."""

    rows: float
    cost: float


class Planner:
    def __init__(self, store: SqlStore, clock: Clock) -> None:
        self._terms, self._clock = store.terms, clock
        self.statistics = Statistics(store)
        self._shapes: dict[Triple, tuple[float, dict[Var, float]]] = {}
        self._plans: dict[object, tuple[list[Pattern], Estimate]] = {}

    def order(self, join: algebra.Join, known: Collection[Var], conditions: Sequence[Expression] = ()) -> list[Pattern]:
        return self._plan(join, known, conditions)[0]

    def are_graphs_narrower(self, triple: Triple, known: Collection[Var], graphs: Sequence[int] | None) -> bool:
        """Whether to read these graphs through, or with None any one, rather than look up predicate and object."""
        if graphs is None:
            size = self.statistics.total / max(self.statistics.graph_count(), 1)
        else:
            size = sum(self.statistics.count(g=graph) for graph in graphs)
        anywhere = Triple(triple.subject, triple.predicate, triple.object, None)
        return size < min(self._estimate(anywhere, dict.fromkeys(known, 1.0)).rows, MAX_COUNTED)

    def _plan(
        self, join: algebra.Join, known: Collection[Var], conditions: Sequence[Expression]
    ) -> tuple[list[Pattern], Estimate]:
        domains = {variable: 1.0 for variable in join.possible if variable in known}
        key = join, *domains
        if key not in self._plans:
            tested = [variables_in(condition).intersection(join.possible) for condition in conditions]
            firsts = sorted(join.parts, key=lambda part: self._estimate(part, domains).rows)[:_FIRST_PARTS_TRIED]
            plans = [self._greedy(first, join.parts, dict(domains), tested) for first in firsts]
            self._plans[key] = min(plans, key=lambda plan: plan[1].cost, default=([], Estimate(1, 0)))
        return self._plans[key]

    def _greedy(
        self, part: Pattern, parts: Sequence[Pattern], domains: dict[Var, float], tested: list[set[Var]]
    ) -> tuple[list[Pattern], Estimate]:
        """`domains` holds the variables that are known, with how many values each is thought to have."""
        order: list[Pattern] = []
        rest, rows, cost = list(parts), 1.0, 0.0
        while True:
            self._clock.check()
            estimate = self._estimate(part, domains)
            rows, cost = rows * estimate.rows, cost + rows * estimate.cost
            own = self._shape(part)[1] if isinstance(part, Triple) else {}
            for variable in part.possible:
                domains[variable] = max(min(rows, domains.get(variable, rows), own.get(variable, rows)), 1)
            rows *= _FILTER_KEEPS ** sum(1 for each in tested if each and each <= domains.keys())
            tested = [each for each in tested if not each <= domains.keys()]
            order.append(part)
            rest.remove(part)
            if not rest:
                return order, Estimate(rows, cost)
            part = min(rest, key=lambda each: self._rank(each, domains))

    def _rank(self, part: Pattern, domains: Mapping[Var, float]) -> tuple[bool, float]:
        estimate = self._estimate(part, domains)
        is_product = estimate.rows > 1 and domains.keys().isdisjoint(part.possible)
        return is_product, estimate.rows + estimate.cost / 100

    def _estimate(self, part: Pattern, domains: Mapping[Var, float], conditions: Sequence[Expression] = ()) -> Estimate:
        known = [variable for variable in part.possible if variable in domains]
        match part:
            case Triple():
                size, spreads = self._shape(part)
                rows = size / prod(max(spreads[variable], domains[variable]) for variable in known)
                rows = max(rows, min(size, _LEAST_KEPT) if len(known) > 1 else 0)
            case algebra.Closure():
                free = sum(isinstance(end, Var) and end not in domains for end in (part.subject, part.object))
                rows = (_FILTER_KEEPS, _CLOSURE_SIZE, self.statistics.total)[free]
                return Estimate(rows, rows + _CLOSURE_SIZE)
            case algebra.NamedGraph():
                rows = self.statistics.graph_count() if part.possible and not known else 1
            case algebra.Values():
                spread = max(len(part.rows), *(domains[variable] for variable in known), 1) if known else 1
                rows = len(part.rows) / spread
            case algebra.Join():
                return self._plan(part, known, conditions)[1]
            case algebra.Union():
                branches = [self._estimate(branch, domains) for branch in part.parts]
                return Estimate(sum(each.rows for each in branches), sum(each.cost for each in branches) + 1)
            case algebra.LeftJoin() | algebra.Minus():
                left = self._estimate(part.inner, domains)
                right = self._estimate(part.right, dict.fromkeys(part.inner.possible, max(left.rows, 1)))
                rows = left.rows * (max(right.rows, 1) if isinstance(part, algebra.LeftJoin) else _FILTER_KEEPS)
                return Estimate(rows, left.cost + left.rows * right.cost)
            case algebra.Filter():
                return self._estimate(part.inner, domains, part.conditions)
            case algebra.Extend():
                return self._estimate(part.inner, domains)
            case _:  # a subquery is evaluated once, wherever it stands
                rows = 1 if known else self._subquery_rows(part)
        return Estimate(rows, rows + 1)

    def _subquery_rows(self, part: Pattern) -> float:
        assert isinstance(part, algebra.Select | algebra.Group | algebra.InEachGraph)
        if isinstance(part, algebra.Group) and not part.keys:
            return 1
        rows = self._estimate(part.inner, {}).rows
        if isinstance(part, algebra.Select):
            return rows if part.limit is None else min(rows, part.limit)
        return rows / _QUADS_A_SUBJECT

    def _shape(self, triple: Triple) -> tuple[float, dict[Var, float]]:
        """How many quads match its constants, and how many values each of its variables has among them."""
        if triple not in self._shapes:
            statistics, predicate = self.statistics, triple.predicate
            ends = zip("so", (triple.subject, triple.object), strict=True)
            ids = {name: self._terms.id_of(end) for name, end in ends if isinstance(end, Node)}
            iris = predicate.iris if isinstance(predicate, OneOf) and not predicate.is_negated else [predicate]
            named = [self._terms.id_of(iri) for iri in iris if isinstance(iri, Node)]
            if named:
                size = sum(self._size(ids | {"p": each}, statistics.sizes.get(each, 0)) for each in named)
                a_subject, an_object = 1.0, 1.0 if ids else statistics.subjects_an_object(named[0])
            else:
                size = self._size(ids, statistics.total)
                a_subject, an_object = (1.0, 1.0) if ids else (_QUADS_A_SUBJECT, _QUADS_AN_OBJECT)
            spreads = (
                (triple.graph, min(size, statistics.graph_count() if isinstance(triple.graph, Var) else 1)),
                (predicate, min(size, len(statistics.sizes))),
                (triple.object, size / an_object),
                (triple.subject, size / a_subject),
            )
            if isinstance(triple.graph, Node):
                in_graph = statistics.count(g=self._terms.id_of(triple.graph))
                size = min(size, in_graph / _QUADS_A_SUBJECT) if in_graph < MAX_COUNTED else size
            self._shapes[triple] = size, {place: max(n, 1) for place, n in spreads if isinstance(place, Var)}
        return self._shapes[triple]

    def _size(self, ids: dict[str, int], at_most: int) -> float:
        if not ids.keys() - {"p"}:
            return at_most
        counted = self.statistics.count(**ids)
        return counted if counted < MAX_COUNTED else max(counted, at_most / _QUADS_AN_OBJECT)
