"""Opening a store: refusing what is not one, migrating it, and its transactions."""

import os
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from sqlalchemy import Connection, Engine, column, inspect, select, table
from sqlalchemy.exc import DBAPIError

from eventgraph.errors import StoreError
from eventgraph.resources import MIGRATIONS
from eventgraph.store.location import backend_at
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.rdflib_store import SparqlStore
from eventgraph.store.tables import REVISION, VERSION_TABLE

_MAX_REMEMBERED = 1000
_TIDIED = "tidied, though the change is stored"
_ONE_MIGRATION_AT_A_TIME = Lock()  # Alembic keeps its connection in a global


class Database:
    """Safe to share between threads."""

    def __init__(self, location: str | os.PathLike[str], create: bool = False) -> None:
        self._backend = backend_at(os.fspath(location), create)
        self.path, self.name = self._backend.path, self._backend.name
        self._process = os.getpid()
        self._remembered: tuple[str, dict[Any, Any]] = ("", {})
        self.close = weakref.finalize(self, _disconnect, self._backend.readers, self._process)
        self._bring_up_to_date(create)

    @property
    def is_stale(self) -> bool:
        """Whether to open the store again: its file has changed or gone, or this is a forked process."""
        return self._backend.has_changed() or os.getpid() != self._process

    @contextmanager
    def reading(self) -> Iterator[SqlStore]:
        """The store as it is now, whatever is written to it meanwhile."""
        with self._connection(self._backend.readers, "read") as connection:
            stamp = self._backend.begin_reading(connection)
            last_stamp, memo = self._remembered
            if stamp != last_stamp:
                self._refuse_other_formats(self._revision(connection, False))
                self._remembered = _, memo = stamp, {}
            elif len(memo) > _MAX_REMEMBERED:  # the plans and counts go; what has a plain name is costly, and stays
                self._remembered = _, memo = stamp, {k: v for k, v in memo.copy().items() if isinstance(k, str)}
            yield SparqlStore(connection, self._backend, memo, stamp)

    @contextmanager
    def writing(self) -> Iterator[SqlStore]:
        """One transaction: all of it is stored, or none. Writers take turns."""
        with self._connection(self._backend.writers, "written") as connection:
            self._backend.begin_writing(connection)
            self._refuse_other_formats(self._revision(connection, False))
            yield SparqlStore(connection, self._backend, {})
            connection.commit()

    def tidy(self) -> None:
        """To end a job that wrote."""
        with self._connection(self._backend.writers, _TIDIED) as connection:
            self._backend.tidy(connection)
            connection.commit()

    def erase(self) -> str | None:
        """Clear what was deleted out of the database's files. Returns a sentence on what prevents that, if anything."""
        with self._connection(self._backend.writers, _TIDIED) as connection:
            holder = self._backend.erase(connection)
            connection.commit()
        self.tidy()
        return holder

    @contextmanager
    def _connection(self, engine: Engine, purpose: str) -> Iterator[Connection]:
        try:
            with engine.connect() as connection:
                yield connection
        except (DBAPIError, sqlite3.Error) as error:
            reason = " ".join(str(getattr(error, "orig", error)).split()).rstrip(".")
            if reason == "interrupted":  # SQLite swallows the exception, and says only this
                raise KeyboardInterrupt from None
            raise StoreError(f"The store {self._backend.name} cannot be {purpose}: {reason}.") from error

    def _bring_up_to_date(self, create: bool) -> None:
        with self._connection(self._backend.readers, "opened") as connection:
            revision = self._revision(connection, create)
        if revision == REVISION:
            return
        from alembic import command, config, script  # slow to import, and needed once in a store's life

        settings = config.Config()
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        if revision not in (
            None,
            *(each.revision for each in script.ScriptDirectory(str(MIGRATIONS)).walk_revisions()),
        ):
            self._refuse_other_formats(revision)
        with self._connection(self._backend.writers, "written") as connection:
            self._backend.prepare_for_tables(connection)
            self._backend.begin_writing(connection)
            settings.attributes["connection"] = connection
            with _ONE_MIGRATION_AT_A_TIME:
                command.upgrade(settings, REVISION)
            connection.commit()

    def _revision(self, connection: Connection, may_be_empty: bool) -> str | None:
        tables = inspect(connection).get_table_names()
        if VERSION_TABLE in tables:
            return str(connection.scalar(select(column("version_num")).select_from(table(VERSION_TABLE))))
        if tables:
            raise StoreError(f"{self._backend.name} is not an eventgraph store: it holds other tables.")
        if not may_be_empty:
            raise StoreError(f"There is no store in {self._backend.name} yet. `eventgraph ingest` makes one.")
        return None

    def _refuse_other_formats(self, revision: str | None) -> None:
        if revision != REVISION:
            cause = "a newer eventgraph. Upgrade to open it" if str(revision) > REVISION else "no release of eventgraph"
            raise StoreError(f"The store {self._backend.name} was made by {cause}.")


def _disconnect(engine: Engine, owner: int) -> None:
    engine.dispose(close=os.getpid() == owner)
