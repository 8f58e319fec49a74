"""Opening a store: finding it, refusing what is not one, migrating it, and its transactions."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, column, create_engine, inspect, make_url, select, table
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from eventgraph.errors import StoreError
from eventgraph.resources import MIGRATIONS
from eventgraph.store.quads import SqlStore
from eventgraph.store.tables import REVISION, VERSION_TABLE

_SECONDS_TO_WAIT_FOR_A_WRITER = 600
_PRAGMAS = ("foreign_keys = ON", "synchronous = NORMAL", "cache_size = -65536")


class Database:
    def __init__(self, location: str | os.PathLike[str], create: bool = False) -> None:
        self.path = _sqlite_path(os.fspath(location))
        if os.path.isdir(self.path):
            raise StoreError(f"{str(self.path)!r} is a folder; a store is one file, such as eventgraph.db.")
        if not (create or os.path.exists(self.path)):
            raise StoreError(f"There is no store at {str(self.path)!r}. `eventgraph ingest` makes one.")
        if not os.path.isdir(self.path.parent):
            raise StoreError(f"Cannot make the store {str(self.path)!r}: there is no folder {str(self.path.parent)!r}.")
        # The driver's own transactions leave out reads and changes to tables, so it is told to begin none.
        options = {"isolation_level": None, "timeout": _SECONDS_TO_WAIT_FOR_A_WRITER}
        url = URL.create("sqlite", database=str(self.path.absolute()))
        self._engine = create_engine(url, poolclass=NullPool, connect_args=options, enable_from_linting=False)
        self._bring_up_to_date(create)

    @contextmanager
    def reading(self) -> Iterator[SqlStore]:
        """The store as it is now, whatever is written to it meanwhile."""
        with self._connection("read", "PRAGMA query_only = ON", "BEGIN") as connection:
            yield SqlStore(connection)

    @contextmanager
    def writing(self) -> Iterator[SqlStore]:
        """One transaction: all of it is stored, or none. Writers take turns."""
        with self._connection("written", "BEGIN IMMEDIATE") as connection:
            yield SqlStore(connection)

    @contextmanager
    def _connection(self, purpose: str, *opening: str) -> Iterator[Connection]:
        try:
            with self._engine.begin() as connection:
                for statement in (*(f"PRAGMA {pragma}" for pragma in _PRAGMAS), *opening):
                    connection.exec_driver_sql(statement)
                yield connection
        except DBAPIError as error:
            raise StoreError(f"The store {str(self.path)!r} cannot be {purpose}: {error.orig}.") from error

    def _bring_up_to_date(self, create: bool) -> None:
        with self._connection("opened", "BEGIN") as connection:
            if self._revision(connection, create) == REVISION:
                return
        from alembic import command, config  # slow to import, and needed once in a store's life

        with self._connection("written") as connection:
            # A write-ahead log lets queries run during an ingest. If this fails, another process is switching it on.
            with suppress(OperationalError):
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, REVISION)

    def _revision(self, connection: Connection, may_be_empty: bool) -> str | None:
        tables = inspect(connection).get_table_names()
        if not tables and may_be_empty:
            return None
        if VERSION_TABLE not in tables:
            raise StoreError(f"{str(self.path)!r} is not an eventgraph store.")
        revision = str(connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE))))
        if revision > REVISION:
            raise StoreError(f"The store {str(self.path)!r} was made by a newer eventgraph. Upgrade to open it.")
        return revision


def _sqlite_path(location: str) -> Path:
    if "://" not in location:
        return Path(os.path.expanduser(location))
    with suppress(ArgumentError, ValueError):
        url = make_url(location)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            return Path(url.database)
    # The address may hold a password, so it is not repeated.
    raise StoreError("A store is an SQLite file: give its path, or a URL such as sqlite:///news.db.")
