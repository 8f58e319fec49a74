"""Compiled statements, run against the clock."""

from collections.abc import Iterator, Mapping

from rdflib.term import Node

from eventgraph.store.backends.base import Batches
from eventgraph.store.clock import Clock
from eventgraph.store.encoding import Decoder
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.algebra import DatasetGraphs, Pattern, Var
from eventgraph.store.sparql.sql.compiler import Statement, compiled

type Row = tuple[Node | None, ...]


class Execution:
    """One run of one query."""

    def __init__(self, store: SqlStore, graphs: DatasetGraphs, clock: Clock) -> None:
        self.clock = clock
        self._store, self._graphs = store, graphs
        self._decode = Decoder().__getitem__
        self._statements: dict[Pattern, Statement | None] = {}
        self._cursors: list[Batches] = []

    def close(self) -> None:
        """Close the cursors while the transaction lasts. One left to the garbage collector would outlive it."""
        for cursor in self._cursors:
            cursor.close()

    def statement(self, pattern: Pattern, outer: Mapping[Var, Node]) -> Statement | None:
        """Return the pattern's statement, or None if SQL cannot do all of it."""
        if outer:
            return compiled(pattern, self._store, self._graphs, self.clock, outer)
        if pattern not in self._statements:
            self._statements[pattern] = compiled(pattern, self._store, self._graphs, self.clock, {})
        return self._statements[pattern]

    def remember(self, pattern: Pattern, statement: Statement | None) -> None:
        self._statements[pattern] = statement

    def fetch(self, statement: Statement, row_type: type[Row] = tuple) -> Iterator[list[Row]]:
        """Run the statement and yield its rows, some at a time."""
        store, new, decode = self._store, tuple.__new__, self._decode
        self._cursors.append(store.backend.fetch(store.connection, self.clock, statement.sql, statement.parameters))
        for rows in self._cursors[-1]:
            self.clock.check()
            yield [new(row_type, map(decode, row) if statement.variables else ()) for row in rows]


class Rehearsal(Execution):
    """Notes the statements that a query would run, and gives no rows."""

    def __init__(self, store: SqlStore, graphs: DatasetGraphs, clock: Clock) -> None:
        super().__init__(store, graphs, clock)
        self.statements: list[Statement] = []

    def fetch(self, statement: Statement, row_type: type[Row] = tuple) -> Iterator[list[Row]]:
        self.statements.append(statement)
        return iter(())
