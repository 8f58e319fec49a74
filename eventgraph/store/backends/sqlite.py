"""A store in one SQLite file."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Any, cast

from sqlalchemy import Connection, NullPool, QueuePool, Table, create_engine, insert
from sqlalchemy.exc import OperationalError

from eventgraph.errors import StoreError
from eventgraph.store.backends.base import ROWS_A_FETCH, Backend, Batches
from eventgraph.store.backends.sqlite_dialect import QueryConnection, SqliteDialect
from eventgraph.store.clock import NO_LIMIT, Clock

_SECONDS_TO_WAIT_FOR_A_WRITER = 3600
_SECONDS_A_WAIT = 2  # Ctrl-C gets through only between waits
_WAITS_FOR_A_READER = 2
_WRITING = (
    "foreign_keys = ON",
    "synchronous = NORMAL",
    "secure_delete = ON",
    "cache_size = -65536",
    "wal_autocheckpoint = 50000",
)
_READING = ("query_only = ON", "cache_size = -65536", f"mmap_size = {2**31}")
_LIMITS = ("stack overflow", "too many", "too large", "too complex", "at most", "recursion limit")
_SURELY_WITHIN_LIMITS = 1000  # characters of SQL


class Sqlite(Backend):
    dialect = SqliteDialect()

    def __init__(self, path: Path, create: bool) -> None:
        self.name, self.path = repr(str(path)), path
        if os.path.isdir(path):
            raise StoreError(f"{self.name} is a folder; a store is one file, such as eventgraph.db.")
        if not (create or os.path.exists(path)):
            raise StoreError(f"There is no store at {self.name}. `eventgraph ingest` makes one.")
        if not os.path.isdir(path.parent):
            raise StoreError(f"Cannot make the store {self.name}: there is no folder {str(path.parent)!r}.")
        self._file = path.resolve()
        self._seen = self._identity()
        self.writers = create_engine("sqlite://", creator=self._writer, poolclass=NullPool)
        self.readers = create_engine("sqlite://", creator=self._reader, poolclass=QueuePool, max_overflow=-1)

    def has_changed(self) -> bool:
        return self._identity() != self._seen

    def begin_reading(self, connection: Connection) -> str:
        driver = _driver(connection)  # two calls through SQLAlchemy take longer than a small query
        driver.execute("BEGIN")
        return str(driver.execute("SELECT stamp FROM state").fetchone()[0])

    def begin_writing(self, connection: Connection) -> None:
        _when_free(connection, "BEGIN IMMEDIATE")

    def prepare_for_tables(self, connection: Connection) -> None:
        _when_free(connection, "PRAGMA journal_mode = WAL")  # which lets queries run during an ingest

    def insert_new(self, connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:  # they go to the driver as they are: SQLAlchemy's own path takes twice as long
            connection.exec_driver_sql(str(insert(table).prefix_with("OR IGNORE").compile(connection)), rows)

    def ids_by_digest(self, connection: Connection, digests: Sequence[bytes]) -> Iterable[tuple[bytes, int]]:
        statement = f"SELECT digest, id FROM terms WHERE digest IN ({', '.join('?' * len(digests))})"
        return _driver(connection).execute(statement, digests).fetchall()

    def accepts(self, connection: Connection, sql: str, parameters: Any) -> bool:
        try:
            if len(sql) > _SURELY_WITHIN_LIMITS:
                connection.exec_driver_sql(f"EXPLAIN {sql}", parameters).close()
        except OperationalError as error:
            if any(limit in str(error.orig).lower() for limit in _LIMITS):
                return False
            raise
        return True

    def fetch(self, connection: Connection, clock: Clock, sql: str, parameters: Any) -> Batches:
        driver = _driver(connection)
        with closing(driver.cursor()) as cursor:
            while True:
                driver.watch.clock = clock
                try:
                    rows = (cursor if cursor.description else cursor.execute(sql, parameters)).fetchmany(ROWS_A_FETCH)
                except sqlite3.OperationalError as error:
                    clock.check()
                    if str(error).startswith("user-defined"):  # ours raise nothing of their own, and SQLite hides it
                        raise KeyboardInterrupt from None
                    raise
                finally:
                    driver.watch.clock = NO_LIMIT
                yield rows
                if len(rows) < ROWS_A_FETCH:
                    return

    def tidy(self, connection: Connection) -> None:
        """Move the log into the file, so that a copy of the file alone is whole."""
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def erase(self, connection: Connection) -> str | None:
        _when_free(connection, "VACUUM")  # `secure_delete` misses the copies that rebalancing a tree leaves
        for _ in range(_WAITS_FOR_A_READER):
            is_blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            if not is_blocked:
                return None
        return (
            f"Another program is still reading the store as it was, so the text stays in {self.name} and its -wal "
            "file until every program has closed the store."
        )

    def _identity(self) -> tuple[int, ...] | None:
        with suppress(OSError):
            file = os.stat(self._file)
            return file.st_ino, file.st_size, file.st_mtime_ns
        return None

    def _writer(self) -> sqlite3.Connection:
        return self._connect("", _WRITING, _SECONDS_A_WAIT)

    def _reader(self) -> sqlite3.Connection:
        # Reading through a log takes a file beside the store. Where none can be made, a store with no log is at rest.
        is_frozen = not os.access(self._file.parent, os.W_OK) and not os.path.exists(f"{self._file}-wal")
        return self._connect("?immutable=1" * is_frozen, _READING, 60)

    def _connect(self, options: str, pragmas: Sequence[str], seconds_to_wait: float) -> sqlite3.Connection:
        # The driver's own transactions leave out reads and changes to tables, so it is told to begin none.
        address = self._file.as_uri() + options
        driver = QueryConnection(
            address, timeout=seconds_to_wait, isolation_level=None, check_same_thread=False, uri=True
        )
        for pragma in pragmas:
            driver.execute(f"PRAGMA {pragma}")
        return driver


def _driver(connection: Connection) -> QueryConnection:
    return cast(QueryConnection, connection.connection.dbapi_connection)


def _when_free(connection: Connection, statement: str) -> None:
    deadline = monotonic() + _SECONDS_TO_WAIT_FOR_A_WRITER
    while True:
        try:
            connection.exec_driver_sql(statement)
            return
        except OperationalError as error:
            if "locked" not in str(error.orig) or monotonic() > deadline:
                raise
            sleep(0.01)
