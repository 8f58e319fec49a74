"""Comparison, truth and arithmetic of terms, by the rules of `sql/comparisons.py`. None is an error."""

from functools import lru_cache
from types import SimpleNamespace

from rdflib.plugins.sparql.operators import AdditiveExpression
from rdflib.term import Node

from eventgraph.store.arithmetic import calculate, result_rank
from eventgraph.store.encoding import BOOLEAN, NUMBER, OPAQUE, Encoded, computed, encode
from eventgraph.store.sparql.sql.comparisons import BY_NUMBER, BY_VALUE, NEVER_AN_ERROR, ORDERINGS
from eventgraph.store.sparql.sql.values import STRINGS

fields = lru_cache(maxsize=20_000)(encode)


def ordered(operator: str, left: Node, right: Node) -> bool | None:
    pair = _comparable(fields(left), fields(right))
    return None if pair is None or None in pair else bool(ORDERINGS[operator](*pair))


def equal(left: Node, right: Node) -> bool | None:
    a, b = fields(left), fields(right)
    if pair := _comparable(a, b):
        return None if None in pair else pair[0] == pair[1]
    is_unknown = OPAQUE in (a.kind, b.kind) and NEVER_AN_ERROR.isdisjoint((a.kind, b.kind))
    return a == b or (None if is_unknown else False)


def truth(term: Node | None) -> bool | None:
    row = None if term is None else fields(term)
    if row and row.kind in (BOOLEAN, NUMBER):
        return bool(row.number)
    return bool(row.value) if row and row.kind in STRINGS else None


def calculated(operator: str, left: Node, right: Node) -> Node | None:
    a, b = fields(left), fields(right)
    if a.rank is None or b.rank is None:
        is_by_months = operator in "+-" and OPAQUE in (a.kind, b.kind)
        operands = SimpleNamespace(expr=left, op=[operator], other=[right])
        return AdditiveExpression(operands, None) if is_by_months else None  # type: ignore[arg-type]
    rank, number = result_rank(operator, a.rank, b.rank), calculate(operator, a.number, b.number)
    return None if rank is None or number is None else computed(rank, number)


def sort_key(term: Node | None) -> str:
    return "" if term is None else fields(term).code


def _comparable(a: Encoded, b: Encoded) -> tuple[object, object] | None:
    if a.kind == b.kind and a.kind in BY_NUMBER:
        return a.number, b.number
    return (a.value, b.value) if a.head == b.head and a.kind in BY_VALUE else None
