"""The order of a join: the most selective pattern first, then always one that shares a variable.

SQLite's own planner cannot tell one predicate from another, and so picks cross products.
"""

from collections.abc import Collection, Sequence

from rdflib.paths import Path
from rdflib.term import Node
from sqlalchemy import func, literal, select

from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.patterns import Pattern, is_variable
from eventgraph.store.tables import quads

_MAX_TABLES = 40  # SQLite joins at most 64
_MAX_COUNTED = 20_000
# Rows to expect from a pattern, by which of subject, predicate and object are known.
_FAN_OUT = {"spo": 0.1, "so": 0.2, "sp": 1.0, "po": 20.0, "s": 15.0, "o": 25.0, "p": 10_000.0, "": 1e7}
_CLOSURE_SIZE = 10.0


def join_order(patterns: Sequence[Pattern], given: Collection[Node], store: SqlStore) -> list[Pattern]:
    """The patterns that one statement can join when the variables in `given` have values, in order."""
    sizes = {pattern: _size(pattern, store) for pattern in patterns if _is_joinable(pattern, given)}
    paths = [pattern for pattern in patterns if pattern not in sizes]
    known = set(given)
    order: list[Pattern] = []
    while sizes and len(order) < _MAX_TABLES:
        connected = [pattern for pattern in sizes if not known.isdisjoint(pattern.variables)]
        if not connected and any(_has_known_end(path, known) for path in paths):
            break  # following that path first may connect what is left, which now would be a cross product
        best = min(connected if order and connected else sizes, key=lambda p: _fan_out(p, known, sizes[p]))
        del sizes[best]
        order.append(best)
        known.update(best.variables)
    return order


def _is_joinable(pattern: Pattern, given: Collection[Node]) -> bool:
    return not isinstance(pattern.predicate, Path) or (pattern.is_closure and _has_known_end(pattern, given))


def _has_known_end(pattern: Pattern, known: Collection[Node]) -> bool:
    return any(not is_variable(end) or end in known for end in (pattern.subject, pattern.object))


def _size(pattern: Pattern, store: SqlStore) -> float:
    """How many quads match the pattern's constants, counted only as far as it matters."""
    if pattern.is_closure:
        return _CLOSURE_SIZE
    constants = [(column, part) for column, part in zip(quads.c, pattern, strict=False) if not is_variable(part)]
    if not constants:
        return _FAN_OUT[""]
    matches = select(literal(1)).where(*(column == store.terms.id_of(part) for column, part in constants))  # type: ignore[arg-type]
    return store.connection.scalar(select(func.count()).select_from(matches.limit(_MAX_COUNTED).subquery())) or 0


def _fan_out(pattern: Pattern, known: set[Node], size: float) -> tuple[float, float]:
    if known.isdisjoint(pattern.variables):
        return size, size
    shape = "".join(name for name, part in zip("spo", pattern, strict=True) if not is_variable(part) or part in known)
    return min(_FAN_OUT[shape], size), size
