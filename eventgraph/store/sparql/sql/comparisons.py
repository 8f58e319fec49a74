"""Comparison, truth and arithmetic of terms, from their fields. `fallback/comparisons.py` does the same in Python."""

from collections.abc import Callable
from operator import eq, ge, gt, le, lt
from typing import Any

from sqlalchemy import Boolean, and_, case, cast, false, null, or_, true

from eventgraph.store.arithmetic import TIME_RANKS
from eventgraph.store.backends.base import Dialect, Sql
from eventgraph.store.encoding import BOOLEAN, BY_SPELLING, DECIMAL, INTEGER, NUMBER, OPAQUE, TAGGED
from eventgraph.store.sparql.sql.blocks import integer, letters
from eventgraph.store.sparql.sql.values import AMOUNTS, RESOURCES, STRINGS, Amount, Fields, Term, Value

ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {"<": lt, ">": gt, "<=": le, ">=": ge}
BY_NUMBER, BY_VALUE = AMOUNTS | {BOOLEAN}, STRINGS | {BY_SPELLING}
NEVER_AN_ERROR = RESOURCES | {TAGGED}  # these are unequal to any other term, even one of an unknown datatype
ERROR: Sql = cast(null(), Boolean)


def ordered(operator: str, left: Value, right: Value) -> Sql:
    return _both(left, right, lambda a, b: _first(_comparable(ORDERINGS[operator], a, b)))


def equal(left: Value, right: Value) -> Sql:
    if isinstance(left, Term) and isinstance(right, Term) and _equal_only_if_same(left, right):
        return left.id == right.id

    def by_fields(a: Fields, b: Fields) -> Sql:
        cases = _comparable(eq, a, b)
        if a.spelling is not None and b.spelling is not None and (a.kinds & b.kinds) - BY_NUMBER:
            cases.append((and_(a.head == b.head, a.value == b.value), true()))
        if OPAQUE in a.kinds | b.kinds:
            is_unknown = and_(
                or_(a.is_of({OPAQUE}), b.is_of({OPAQUE})), ~a.is_of(NEVER_AN_ERROR), ~b.is_of(NEVER_AN_ERROR)
            )
            cases.append((is_unknown, ERROR))
        return case(*cases, else_=false()) if cases else false()

    return _both(left, right, by_fields)


def truth(value: Value) -> Sql:
    def of_fields(fields: Fields) -> Sql:
        cases = []
        if fields.kinds & {BOOLEAN, NUMBER}:
            is_not_zero = and_(fields.number.is_not(null()), fields.number != integer(0))  # NaN has no number
            cases.append((fields.is_of({BOOLEAN, NUMBER}), is_not_zero))
        if fields.kinds & STRINGS:
            cases.append((fields.is_of(STRINGS), fields.value != letters("")))
        return _first(cases)

    return value.read(of_fields)


def calculated(operator: str, left: Value, right: Value, dialect: Dialect) -> Amount:
    def time_cases(a: Fields, b: Fields) -> list[tuple[Sql, Sql]]:
        if not (a.kinds & times and b.kinds & times):
            return []
        are_times = and_(a.is_of(times), b.is_of(times))
        pairs = (and_(a.rank == integer(x), b.rank == integer(y)) for x, y in TIME_RANKS[operator])
        return [(case((are_times, pair)), integer(rank)) for pair, rank in zip(pairs, ranks, strict=True)]

    def rank(a: Fields, b: Fields) -> Sql:
        highest = dialect.greatest(a.rank, b.rank, integer(least))
        return case((and_(a.is_of({NUMBER}), b.is_of({NUMBER})), highest), *time_cases(a, b))

    def number(a: Fields, b: Fields) -> Sql:
        fits = or_(and_(a.is_of({NUMBER}), b.is_of({NUMBER})), *(pair for pair, _ in time_cases(a, b)))
        return case((fits, dialect.calculate(operator, a.number, b.number)))

    times, ranks = AMOUNTS - {NUMBER}, TIME_RANKS[operator].values()
    least = DECIMAL if operator == "/" else INTEGER
    kinds = AMOUNTS if operator in "+-" and left.kinds & times and right.kinds & times else frozenset(NUMBER)
    return Amount(_both(left, right, number), _both(left, right, rank), dialect, kinds=kinds)


def _both(left: Value, right: Value, facet: Callable[[Fields, Fields], Sql]) -> Sql:
    return left.read(lambda a: right.read(lambda b: facet(a, b)))


def _comparable(compare: Callable[[Any, Any], Any], a: Fields, b: Fields) -> list[tuple[Sql, Sql]]:
    cases = []
    if kinds := a.kinds & b.kinds & BY_NUMBER:
        is_same_kind = (
            and_(a.is_of(kinds), b.is_of(kinds)) if len(kinds) == 1 else and_(a.is_of(kinds), a.kind == b.kind)
        )
        cases.append((is_same_kind, compare(a.number, b.number)))
    if kinds := a.kinds & b.kinds & BY_VALUE:
        cases.append((and_(a.head == b.head, a.is_of(kinds)), compare(a.value, b.value)))
    return cases


def _first(cases: list[tuple[Sql, Sql]]) -> Sql:
    return case(*cases) if cases else ERROR


def _equal_only_if_same(left: Term, right: Term) -> bool:
    if left.kinds <= NEVER_AN_ERROR or right.kinds <= NEVER_AN_ERROR:
        return True
    return OPAQUE not in left.kinds | right.kinds and not left.kinds & right.kinds & BY_NUMBER
