"""What a variable or an expression is in SQL. NULL stands both for unbound and for an error."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from rdflib.term import Node
from sqlalchemy import BigInteger, Numeric, Text, case, cast, func, literal_column, null, select, table, true

from eventgraph.store import encoding
from eventgraph.store.backends.base import Dialect, Sql
from eventgraph.store.encoding import COMPUTED, IRI, KINDS, MOMENT, NUMBER, PERIOD, STRING, TAGGED, encode
from eventgraph.store.sparql.sql.blocks import Unsupported, concatenated, integer, letters, parameter

ANY_KIND, RESOURCES, STRINGS = frozenset(KINDS), frozenset((encoding.BLANK, IRI)), frozenset((STRING, TAGGED))
AMOUNTS = frozenset((NUMBER, MOMENT, PERIOD))
NO_ID, NO_TEXT, NO_NUMBER = (cast(null(), type_) for type_ in (BigInteger, Text, Numeric))
_MAX_ABSENT = 200


@dataclass(frozen=True, eq=False)
class Fields:
    """A term's row, as `encoding.py` describes it, with the kinds that it can be of."""

    kinds: frozenset[str]
    head: Sql
    number: Sql
    spelling: Sql | None  # None for a computed number, whose canonical form SQL cannot write
    rank: Sql

    @property
    def value(self) -> Sql:
        if self.spelling is None:
            raise Unsupported
        return self.spelling

    @property
    def kind(self) -> Sql:
        return letters(min(self.kinds)) if len(self.kinds) == 1 else func.substr(self.head, integer(1), integer(1))

    @property
    def code(self) -> Sql:
        return concatenated(self.head, letters(" "), self.value)

    def is_of(self, kinds: Iterable[str]) -> Sql:
        wanted = sorted(self.kinds.intersection(kinds))
        if len(wanted) in (0, len(self.kinds)):
            return true() if wanted else ~true()
        return self.kind.in_(list(map(letters, wanted)))

    def only(self, kinds: Iterable[str], result: Sql) -> Sql:
        """The result for these kinds, and an error for others."""
        return result if self.kinds.issubset(kinds) else case((self.is_of(kinds), result))


type Facet = Callable[[Fields], Sql]


def row_fields(kinds: frozenset[str], head: Sql, number: Sql, value: Sql) -> Fields:
    rank = cast(func.substr(head, integer(encoding.RANK_AT + 1), integer(1)), BigInteger)
    return Fields(kinds, head, number, value, rank)


@dataclass(frozen=True, eq=False, kw_only=True)
class Value(ABC):
    TYPES: ClassVar[tuple[Any, ...]]  # of its columns

    kinds: frozenset[str] = ANY_KIND
    is_certain: bool = False
    depth: int = 0  # how deeply nested its SQL is: each level can repeat the one below

    @property
    @abstractmethod
    def columns(self) -> list[Sql]:
        """What a subquery has to pass on. Terms are the same if these are, and the first is NULL if it is unbound."""

    @property
    def nulls(self) -> list[Sql]:
        """Its columns where it is unbound."""
        return [cast(null(), type_) for type_ in self.TYPES[: len(self.columns)]]

    @abstractmethod
    def over(self, columns: Iterator[Sql], is_certain: bool) -> Self:
        """The same value, as seen in the columns that passed it on."""

    @abstractmethod
    def read(self, facet: Facet) -> Sql:
        """Some function of the term, and NULL if there is no term."""

    @property
    def is_bound(self) -> Sql:
        return true() if self.is_certain else self.columns[0].is_not(null())

    def code(self) -> Sql:
        return self.read(lambda fields: fields.code)

    def string(self) -> Sql:
        return self.read(lambda fields: fields.only(STRINGS, fields.value))

    def _if_bound(self, result: Sql, *null_if_unbound: Sql | None) -> Sql:
        return result if self.is_certain or any(result is x for x in null_if_unbound) else case((self.is_bound, result))


@dataclass(frozen=True, eq=False)
class Term(Value):
    """The id of a term. A constant that the store lacks has a negative one."""

    TYPES = (BigInteger,)

    id: Sql
    aliases: Iterator[int]
    absent: Mapping[int, Constant] = field(default_factory=dict)  # those that it can be

    @property
    def columns(self) -> list[Sql]:
        return [self.id]

    def over(self, columns: Iterator[Sql], is_certain: bool) -> Term:
        return Term(next(columns), self.aliases, self.absent, kinds=self.kinds, is_certain=is_certain)

    def read(self, facet: Facet) -> Sql:
        name = f"t{next(self.aliases)}"
        columns: list[Sql] = [literal_column(f"{name}.{column}") for column in ("id", "head", "number", "value")]
        key, head, number, value = columns
        found = select(facet(row_fields(self.kinds, head, number, value))).select_from(table("terms").alias(name))
        stored = found.where(key == self.id).scalar_subquery()
        if len(self.absent) > _MAX_ABSENT:
            raise Unsupported
        others = [(integer(key), constant.read(facet)) for key, constant in self.absent.items()]
        return case(*others, value=self.id, else_=stored) if others else stored


@dataclass(frozen=True, eq=False, kw_only=True)
class Constant(Term):
    term: Node
    key: int
    dialect: Dialect

    def read(self, facet: Facet) -> Sql:
        row = encode(self.term)
        number = NO_NUMBER if row.number is None else self.dialect.number(row.number)
        head = letters(row.head) if len(row.head) == 1 else parameter(row.head)
        return facet(Fields(self.kinds, head, number, parameter(row.value), integer(row.rank or 0)))


@dataclass(frozen=True, eq=False)
class Computed(Value):
    """A string or an IRI that an expression made, or a value that is sometimes one and sometimes a stored term."""

    TYPES = (Text, Text, Numeric)

    value: Sql
    head: Sql
    number: Sql = NO_NUMBER

    @property
    def has_one_head(self) -> bool:
        return self.kinds in ({STRING}, {IRI})

    @property
    def columns(self) -> list[Sql]:
        return [self.value] if self.has_one_head else [self.value, *map(self._if_bound, (self.head, self.number))]

    @property
    def is_bound(self) -> Sql:
        return true() if self.is_certain else self.value.is_not(null())

    def over(self, columns: Iterator[Sql], is_certain: bool) -> Self:
        value = next(columns)
        head, number = (self.head, self.number) if self.has_one_head else (next(columns), next(columns))
        return replace(self, value=value, head=head, number=number, is_certain=is_certain, depth=0)

    def read(self, facet: Facet) -> Sql:
        return self._if_bound(facet(row_fields(self.kinds, self.head, self.number, self.value)), self.value)

    def code(self) -> Sql:
        return concatenated(self.head, letters(" "), self.value)


@dataclass(frozen=True, eq=False)
class Amount(Value):
    """A number, moment or period that arithmetic or an aggregate made."""

    TYPES = (Numeric, BigInteger)

    number: Sql
    rank: Sql | int
    dialect: Dialect

    @property
    def columns(self) -> list[Sql]:
        return [self.number] if isinstance(self.rank, int) else [self.number, self._if_bound(self.rank)]

    @property
    def is_bound(self) -> Sql:
        return true() if self.is_certain else self.number.is_not(null())

    def over(self, columns: Iterator[Sql], is_certain: bool) -> Self:
        number = next(columns)
        rank = self.rank if isinstance(self.rank, int) else next(columns)
        return replace(self, number=number, rank=rank, is_certain=is_certain, depth=0)

    def read(self, facet: Facet) -> Sql:
        rank = integer(self.rank) if isinstance(self.rank, int) else self.rank
        times = [(integer(encoding.DATE_TIME), letters(MOMENT)), (integer(encoding.DURATION), letters(PERIOD))]
        kind = case(*times, value=rank, else_=letters(NUMBER))
        is_whole = isinstance(self.rank, int) and self.rank == encoding.INTEGER
        spelling = self.dialect.number_text(self.number) if is_whole else None
        return self._if_bound(facet(Fields(self.kinds, kind, self.number, spelling, rank)), self.number)

    def code(self) -> Sql:
        rank = letters(str(self.rank)) if isinstance(self.rank, int) else cast(self.rank, Text)
        return concatenated(letters(COMPUTED), rank, letters(" "), self.dialect.number_text(self.number))


def alike(values: Sequence[Value], dialect: Dialect) -> list[Value]:
    """The values in one form, so that a choice between them is a choice between their columns."""
    kinds = frozenset().union(*(value.kinds for value in values))
    if all(isinstance(value, Term) for value in values):
        terms = [value for value in values if isinstance(value, Term)]
        absent = {key: constant for term in terms for key, constant in term.absent.items()}
        return [Term(term.id, term.aliases, absent, kinds=kinds, is_certain=term.is_certain) for term in terms]
    if not any(isinstance(value, Amount) for value in values):
        return [_as_computed(value, kinds) for value in values]
    if not kinds <= AMOUNTS:
        raise Unsupported
    ranks = {value.rank if isinstance(value, Amount) and isinstance(value.rank, int) else None for value in values}
    if len(ranks) == 1 and None not in ranks:
        return list(values)
    return [Amount(v.read(lambda f: f.number), v.read(lambda f: f.rank), dialect, kinds=kinds) for v in values]


def _as_computed(value: Value, kinds: frozenset[str]) -> Computed:
    head = letters(min(kinds)) if kinds in ({STRING}, {IRI}) else value.read(lambda fields: fields.head)
    return Computed(value.read(lambda f: f.value), head, value.read(lambda f: f.number), kinds=kinds)
