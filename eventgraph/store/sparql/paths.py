"""A parsed property path as triple patterns, unions and closures."""

from typing import Any

from rdflib import Variable
from rdflib.plugins.sparql.parserutils import CompValue

from eventgraph.errors import QueryError
from eventgraph.store.sparql.algebra import Closure, GraphPlace, OneOf, Pattern, Place, Triple, Union, joined
from eventgraph.store.sparql.names import Names


def path_pattern(subject: Place, path: Any, value: Place, graph: GraphPlace, names: Names) -> Pattern:
    def between(start: Place, part: Any, end: Place) -> Pattern:
        return path_pattern(start, part, end, graph, names)

    path = _unwrapped(path)
    if _is_one_step(path):
        return Triple(subject, names.place(path), value, graph)
    if path.name == "PathEltOrInverse":
        return between(value, path.part, subject)
    if path.name == "PathSequence":
        stops = [subject, *(names.fresh() for _ in path.part[1:]), value]
        return joined(map(between, stops, path.part, stops[1:], strict=False))
    if path.name == "PathElt":
        start, end = names.fresh(), names.fresh()
        return Closure(subject, value, graph, between(start, path.part, end), start, end, path.mod)
    if path.name == "PathAlternative":
        parts = [_unwrapped(part) for part in path.part]
        iris = frozenset(names.iri(part) for part in parts if _is_one_step(part))
        if len(iris) == len(parts):
            return Triple(subject, OneOf(iris), value, graph)
        return Union(tuple(between(subject, part, value) for part in parts))
    if path.name == "PathNegatedPropertySet":
        forward = frozenset(names.iri(part) for part in path.part or () if _is_one_step(part))
        backward = frozenset(names.iri(part.part) for part in path.part or () if not _is_one_step(part))
        ways = [Triple(subject, OneOf(forward, True), value, graph)] if forward or not backward else []
        ways += [Triple(value, OneOf(backward, True), subject, graph)] if backward else []
        return ways[0] if len(ways) == 1 else Union(tuple(ways))
    raise QueryError("The query is not valid SPARQL: a path cannot be DISTINCT.")


def _is_one_step(path: Any) -> bool:
    return isinstance(path, Variable) or not isinstance(path, CompValue) or path.name == "pname"


def _unwrapped(path: Any) -> Any:
    """The parser wraps even a plain IRI in an alternative of one sequence of one element."""
    while not _is_one_step(path):
        if path.name in ("PathAlternative", "PathSequence") and len(path.part) == 1:
            path = path.part[0]
        elif path.name == "PathElt" and not path.mod:
            path = path.part
        else:
            break
    return path
