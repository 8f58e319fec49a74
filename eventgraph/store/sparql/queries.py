"""Running a query, which can only read, and only from the store."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from itertools import batched
from typing import Any

from rdflib import BNode, Literal, URIRef, Variable
from rdflib.term import Node

from eventgraph.errors import QueryError
from eventgraph.store.backends.base import ROWS_A_FETCH
from eventgraph.store.clock import NO_LIMIT, Clock
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql import algebra
from eventgraph.store.sparql.algebra import Var
from eventgraph.store.sparql.answers import Answer, row_type
from eventgraph.store.sparql.execution import Execution, Rehearsal
from eventgraph.store.sparql.fallback.expressions import Solution
from eventgraph.store.sparql.fallback.functions import Functions
from eventgraph.store.sparql.fallback.operators import Fallback, once_each
from eventgraph.store.sparql.parsing import Query, Request, parse_query
from eventgraph.store.sparql.sql.compiler import Statement

_TOO_DEEP = "The query is nested too deeply, or has too many patterns in a row. Split it into groups in braces."


@dataclass(frozen=True)
class Plan:
    query: Query
    statement: Statement | None  # where SQL does all of it
    variables: list[Variable]
    absent: list[URIRef]  # the query's IRIs that the store lacks


def plan_query(store: SqlStore, request: Request, clock: Clock = NO_LIMIT) -> Plan:
    """Parse and compile a query.

    The plan is kept until the store changes, since planning takes longer than most queries do. No answer is ever kept.
    """
    graphs = request.default_graphs, request.named_graphs
    key = request.text, request.base, graphs, tuple(request.prefixes.items()), tuple(request.parameters.items())
    if key not in store.memo:
        try:
            with clock:
                store.memo[key] = _plan(store, parse_query(request), clock)
        except RecursionError:
            raise QueryError(_TOO_DEEP) from None
    plan: Plan = store.memo[key]
    return plan


def run_plan(store: SqlStore, plan: Plan, clock: Clock = NO_LIMIT) -> Answer:
    """Start a planned query. Its answer can be read for as long as the store's transaction lasts."""
    return Answer(plan.query.form, plan.variables, _timed(plan, Execution(store, plan.query.graphs, clock)))


def run_query(store: SqlStore, request: Request) -> Answer:
    return run_plan(store, plan_query(store, request))


def explain(store: SqlStore, plan: Plan) -> Iterator[str]:
    rehearsal = Rehearsal(store, plan.query.graphs, NO_LIMIT)
    for _ in _batches(plan, rehearsal):
        pass
    if not plan.statement:
        yield "-- SQL cannot do all of this query. Python does the rest with the rows of what follows,"
        yield "-- and narrows the right side of a join to the values that it has found for the left."
    for statement in rehearsal.statements:
        yield f"{statement.sql};"
        if statement.parameters:
            yield f"-- parameters: {statement.parameters!r}"


def _plan(store: SqlStore, query: Query, clock: Clock) -> Plan:
    for name in (query.graphs.default or ()) + (query.graphs.named or ()):
        if not store.has_graph(name):
            raise QueryError(f"FROM names only graphs in the store, and <{name}> is not one.")
    stored = store.terms.find(query.iris)
    absent = [iri for iri in query.iris if iri not in stored]
    variables = list(map(Variable, query.select.variables)) if query.form == "SELECT" else []
    return Plan(query, Execution(store, query.graphs, clock).statement(query.select, {}), variables, absent)


def _timed(plan: Plan, execution: Execution) -> Generator[list[Any]]:
    batches = _batches(plan, execution)
    try:
        while True:
            with execution.clock:
                batch = next(batches, None)
            if batch is None:
                return
            yield batch
    except RecursionError:
        raise QueryError(_TOO_DEEP) from None
    finally:
        execution.close()


def _batches(plan: Plan, execution: Execution) -> Iterator[list[Any]]:
    query, variables = plan.query, plan.query.select.variables
    if query.form == "SELECT" and plan.statement:
        return execution.fetch(plan.statement, row_type(variables))
    execution.remember(query.select, plan.statement)
    fallback = Fallback(execution, Functions(query.base, execution.clock), {})
    return _in_batches(_ROWS[query.form](query, fallback))


def _in_batches(rows: Iterator[Any]) -> Iterator[list[Any]]:
    return map(list, batched(rows, ROWS_A_FETCH, strict=False))


def _selected(query: Query, fallback: Fallback) -> Iterator[Any]:
    variables = query.select.variables
    for row in fallback.solutions(query.select):
        yield tuple.__new__(row_type(variables), map(row.get, variables))


def _asked(query: Query, fallback: Fallback) -> Iterator[bool]:
    yield bool(list(fallback.solutions(query.select)))


def _constructed(query: Query, fallback: Fallback) -> Iterator[tuple[Node | None, ...]]:
    def filled(row: Solution) -> Iterator[tuple[Node | None, ...]]:
        fresh: dict[BNode, BNode] = {}
        for triple in query.template:
            terms = (fresh.setdefault(each, BNode()) if isinstance(each, BNode) else each for each in triple)
            subject, predicate, value = (row.get(each) if isinstance(each, Var) else each for each in terms)
            if isinstance(subject, URIRef | BNode) and isinstance(predicate, URIRef) and value is not None:
                yield subject, predicate, value

    return once_each((triple for row in fallback.solutions(query.select) for triple in filled(row)), tuple)


def _described(query: Query, fallback: Fallback) -> Iterator[tuple[Node, ...]]:
    """The triples that have each resource as their subject, and those of the blank nodes among their objects."""
    (wanted,) = query.template
    found: Iterable[Node | None] = [
        *(each for each in wanted if not isinstance(each, Var)),
        *(row.get(each) for row in fallback.solutions(query.select) for each in wanted if isinstance(each, Var)),
    ]
    places = subject, predicate, value = Var("s"), Var("p"), Var("o")
    seen: set[Node | None] = {None}
    while new := [each for each in dict.fromkeys(found) if each not in seen and not isinstance(each, Literal)]:
        seen.update(new)
        subjects = algebra.Values((subject,), [(each,) for each in new])
        blank_nodes = []
        for row in fallback.solutions(algebra.Join((subjects, algebra.Triple(subject, predicate, value, None)))):
            if isinstance(row[value], BNode):
                blank_nodes.append(row[value])
            yield tuple(row[place] for place in places)
        found = blank_nodes


_ROWS = {"SELECT": _selected, "ASK": _asked, "CONSTRUCT": _constructed, "DESCRIBE": _described}
