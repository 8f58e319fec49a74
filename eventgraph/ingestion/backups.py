"""A whole store into one file, and back. A backup is an SQLite store, so a later release can migrate it."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from eventgraph.errors import ExportError, InputError, StoreError
from eventgraph.ingestion.output_files import first_bytes, output_file
from eventgraph.ingestion.reports import BackupReport
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.store.copying import copy_tables, is_empty
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.settings import put_setting
from eventgraph.store.texts import TextStore

# A setting that only a backup has: the stamp of the graph that it was made from.
_BACKUP_OF = "backup of"
_IS_UNCHANGED_BACKUP = "SELECT 1 FROM settings, state WHERE name = ? AND value = stamp"
_PRIVATE = 0o600


def back_up(database: Database, path: Path) -> BackupReport:
    """Write one state of the store, whatever is written to it meanwhile."""
    with output_file(database, path, _PRIVATE) as partial:
        if first_bytes(path) and not _is_backup(path):
            raise ExportError(f"{str(path)!r} is not an earlier backup, so it is not replaced. Choose another name.")
        with closing(Database(partial, create=True)) as backup:
            with database.reading() as source, backup.writing() as target:
                copy_tables(source, target)
                put_setting(target.connection, _BACKUP_OF, source.stamp)
                report = _report(target)
            backup.tidy()
    return report


def restore(path: Path, location: str | os.PathLike[str]) -> BackupReport:
    """Fill a new or empty store, in one transaction."""
    if not os.path.isfile(path):
        raise InputError(f"There is no file {str(path)[:200]!r}.")
    if not first_bytes(path).startswith(b"SQLite format 3"):
        raise InputError(f"{str(path)!r} is not a backup. `eventgraph backup` makes one, and `import` loads an export.")
    with closing(Database(path.absolute())) as backup:
        _check_whole(backup, path)
        with closing(Database(location, create=True)) as database:
            with backup.reading() as source, database.writing() as target:
                if not is_empty(target):
                    raise StoreError(f"The store {database.name} is not empty. Restore into a new one, with --db.")
                copy_tables(source, target)
                put_setting(target.connection, _BACKUP_OF, None)
                report = _report(target)
            database.tidy()
    return report


def _check_whole(backup: Database, path: Path) -> None:
    with backup.reading() as store:
        if store.connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise InputError(f"The backup {str(path)!r} is damaged.")


def _is_backup(path: Path) -> bool:
    """Looks without opening it as a store, which could migrate it. One that has been ingested into is a store."""
    address = f"{path.resolve().as_uri()}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as file:
        return file.execute(_IS_UNCHANGED_BACKUP, (_BACKUP_OF,)).fetchone() is not None
    return False


def _report(store: SqlStore) -> BackupReport:
    texts = TextStore(store.connection)
    current = len(texts.current_keys())
    return BackupReport(current, texts.count() - current, len(StoredCorrections(store).rules))
