"""A query as SPARQL's algebra, in the form that both the compiler and the fallback take.

Each triple pattern names its own graph, so GRAPH is no operator: its variable joins like any other.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass

from rdflib import URIRef
from rdflib.term import Node


class Var(str):
    """A variable. One that the query does not name, such as a blank node or a stop on a path, starts with a dot."""

    __slots__ = ()


type Place = Var | Node
GraphPlace = Var | URIRef | None  # None is the default graph


@dataclass(frozen=True, eq=False)
class Call:
    name: str  # an operator, a built-in function in capitals, or an IRI
    arguments: tuple[Expression, ...]


@dataclass(frozen=True, eq=False)
class Exists:
    pattern: Pattern


type Expression = Var | Node | Call | Exists


@dataclass(frozen=True)
class Aggregate:
    name: str
    argument: Expression | None  # None in COUNT(*)
    is_distinct: bool = False
    separator: str = " "


@dataclass(frozen=True)
class OneOf:
    """A predicate that is any of these, or any but these."""

    iris: frozenset[URIRef]
    is_negated: bool = False


@dataclass(eq=False)
class Pattern:
    """Never changed once made, and hashed by identity."""

    possible: dict[Var, None] = field(init=False, repr=False)  # the variables that it can bind, as they first appear
    certain: frozenset[Var] = field(init=False, repr=False)  # those that every solution binds

    def _binds(self, possible: Iterable[object], certain: Iterable[Var] | None = None) -> None:
        self.possible = {each: None for each in possible if isinstance(each, Var)}
        self.certain = frozenset(self.possible if certain is None else certain)


@dataclass(eq=False)
class Triple(Pattern):
    subject: Place
    predicate: Place | OneOf
    object: Place
    graph: GraphPlace

    def __post_init__(self) -> None:
        self._binds((self.graph, self.subject, self.predicate, self.object))


@dataclass(eq=False)
class Closure(Pattern):
    """The path `?`, `*` or `+`: `step` leads from `start` to `end`."""

    subject: Place
    object: Place
    graph: GraphPlace
    step: Pattern
    start: Var
    end: Var
    modifier: str

    def __post_init__(self) -> None:
        self._binds((self.graph, self.subject, self.object))


@dataclass(eq=False)
class NamedGraph(Pattern):
    """Matches the name of each named graph."""

    graph: Var | URIRef

    def __post_init__(self) -> None:
        self._binds([self.graph])


@dataclass(eq=False)
class Values(Pattern):
    variables: tuple[Var, ...]
    rows: list[tuple[Node | None, ...]]

    def __post_init__(self) -> None:
        columns = enumerate(self.variables)
        self._binds(self.variables, (each for at, each in columns if all(row[at] is not None for row in self.rows)))


@dataclass(eq=False)
class Join(Pattern):
    parts: tuple[Pattern, ...]

    def __post_init__(self) -> None:
        self._binds((v for part in self.parts for v in part.possible), (v for part in self.parts for v in part.certain))


@dataclass(eq=False)
class Union(Pattern):
    parts: tuple[Pattern, ...]

    def __post_init__(self) -> None:
        certain = frozenset.intersection(*(part.certain for part in self.parts))
        self._binds((v for part in self.parts for v in part.possible), certain)


@dataclass(eq=False)
class LeftJoin(Pattern):
    inner: Pattern
    right: Pattern
    conditions: tuple[Expression, ...]

    def __post_init__(self) -> None:
        self._binds(self.inner.possible | self.right.possible, self.inner.certain)


@dataclass(eq=False)
class Minus(Pattern):
    inner: Pattern
    right: Pattern
    graph: GraphPlace  # both sides bind its variable, which does not count as one that they share

    def __post_init__(self) -> None:
        self._binds(self.inner.possible, self.inner.certain)


@dataclass(eq=False)
class Filter(Pattern):
    inner: Pattern
    conditions: tuple[Expression, ...]

    def __post_init__(self) -> None:
        self._binds(self.inner.possible, self.inner.certain)


@dataclass(eq=False)
class Extend(Pattern):
    """Binds the variable or, where it is bound already, keeps the solutions that agree."""

    inner: Pattern
    variable: Var
    expression: Expression

    def __post_init__(self) -> None:
        source = self.expression
        cannot_fail = source in self.inner.certain if isinstance(source, Var) else isinstance(source, Node)
        self._binds([*self.inner.possible, self.variable], [*self.inner.certain, *[self.variable] * cannot_fail])


@dataclass(eq=False)
class Group(Pattern):
    inner: Pattern
    keys: tuple[Var, ...]
    aggregates: dict[Var, Aggregate]
    graph: GraphPlace

    @property
    def visible(self) -> list[Var]:
        """The variables that mean the same inside as outside."""
        return [each for each in (*self.keys, self.graph) if isinstance(each, Var)]

    def __post_init__(self) -> None:
        self._binds([*self.keys, *self.aggregates], self.inner.certain.intersection(self.keys))


@dataclass(eq=False)
class Select(Pattern):
    """Orders, projects, drops duplicates and slices, in that order."""

    inner: Pattern
    variables: tuple[Var, ...]
    order: tuple[tuple[Expression, bool], ...] = ()  # each with whether it descends
    is_distinct: bool = False
    offset: int = 0
    limit: int | None = None

    def __post_init__(self) -> None:
        self._binds(self.variables, self.inner.certain.intersection(self.variables))


@dataclass(eq=False)
class InEachGraph(Pattern):
    """A subquery under `GRAPH ?g` that counts or slices, which it has to do for one graph at a time."""

    inner: Pattern
    graph: Var

    def __post_init__(self) -> None:
        self._binds([self.graph, *self.inner.possible], [self.graph, *self.inner.certain])


def joined(parts: Iterable[Pattern]) -> Pattern:
    flat = tuple(each for part in parts for each in (part.parts if isinstance(part, Join) else [part]))
    return flat[0] if len(flat) == 1 else Join(flat)


def variables_in(expression: Expression) -> set[Var]:
    if isinstance(expression, Call):
        return set().union(*map(variables_in, expression.arguments))
    if isinstance(expression, Exists):
        return set(expression.pattern.possible)
    return {expression} if isinstance(expression, Var) else set()


def mentions(part: object) -> Iterator[Var]:
    """Each place where a variable stands in a pattern or an expression, however deep."""
    if isinstance(part, Var):
        yield part
    elif isinstance(part, Values):
        yield from part.variables
    elif isinstance(part, tuple | dict):
        for each in part.items() if isinstance(part, dict) else part:
            yield from mentions(each)
    elif is_dataclass(part):
        yield from mentions(tuple(getattr(part, each.name) for each in fields(part) if each.init))


@dataclass(frozen=True)
class DatasetGraphs:
    """The graphs that a query reads. With neither given, all graphs are named, and merged as the default graph."""

    default: tuple[URIRef, ...] | None
    named: tuple[URIRef, ...] | None
