"""What the store needs of a database."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, CompoundSelect, Connection, Engine, FromClause, Select, Table

from eventgraph.store.clock import Clock
from eventgraph.store.encoding import Number

Batches = Generator[Sequence[Any]]
Sql = ColumnElement[Any]
type Selection = Select[Any] | CompoundSelect[Any]

ROWS_A_FETCH = 1000


class Dialect(ABC):
    """The parts of a compiled query that have no portable spelling."""

    @abstractmethod
    def lateral(self, rows: Selection, name: str) -> tuple[FromClause, list[Sql]]:
        """A subquery that can refer to the tables before it, and its columns."""

    @abstractmethod
    def number(self, number: Number) -> Sql: ...

    @abstractmethod
    def number_text(self, number: Sql) -> Sql: ...

    @abstractmethod
    def calculate(self, operator: str, left: Sql, right: Sql) -> Sql:
        """In decimal, and NULL for a division by zero."""

    @abstractmethod
    def sum(self, number: Sql) -> Sql: ...

    @abstractmethod
    def greatest(self, *numbers: Sql) -> Sql: ...

    @abstractmethod
    def joined(self, text: Sql, separator: Sql, is_distinct: bool) -> Sql: ...

    @abstractmethod
    def position(self, text: Sql, part: Sql) -> Sql:
        """Counted from 1, or 0 if the part is not there."""

    @abstractmethod
    def cased(self, case: str, text: Sql) -> Sql:
        """In "lower" or "upper" case, for all of Unicode."""

    @abstractmethod
    def matches(self, text: Sql, pattern: str, flags: str) -> Sql | None:
        """None if the database would read the pattern otherwise than SPARQL does."""


class Backend(ABC):
    name: str  # for messages, so never with a password
    path: Path | None = None
    dialect: Dialect
    readers: Engine
    writers: Engine

    @abstractmethod
    def has_changed(self) -> bool:
        """Whether open connections may no longer lead to the store that is now there."""

    @abstractmethod
    def begin_reading(self, connection: Connection) -> str:
        """Start a transaction that sees one state and cannot write, and return that state's stamp."""

    @abstractmethod
    def begin_writing(self, connection: Connection) -> None:
        """Start a transaction, once other writers have finished theirs."""

    @abstractmethod
    def prepare_for_tables(self, connection: Connection) -> None: ...

    @abstractmethod
    def insert_new(self, connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        """Insert the rows whose keys are new."""

    @abstractmethod
    def ids_by_digest(self, connection: Connection, digests: Sequence[bytes]) -> Iterable[tuple[bytes, int]]:
        """Of the terms that are stored. SQLAlchemy would take longer over the parameters than the database does."""

    @abstractmethod
    def accepts(self, connection: Connection, sql: str, parameters: Any) -> bool:
        """Whether a statement is within the database's limits on joins and nesting."""

    @abstractmethod
    def fetch(self, connection: Connection, clock: Clock, sql: str, parameters: Any) -> Batches:
        """A query's rows, ROWS_A_FETCH at a time. The database stops working when the clock says so."""

    @abstractmethod
    def tidy(self, connection: Connection) -> None:
        """After a job that wrote."""

    @abstractmethod
    def erase(self, connection: Connection) -> str | None:
        """Give up the space of deleted rows, and their bytes with it. Returns a sentence on what still holds them."""
