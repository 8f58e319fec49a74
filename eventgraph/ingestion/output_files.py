"""Writing a file from a store, without harm to the store, to its inputs or to the file that was there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from eventgraph.errors import ExportError
from eventgraph.ingestion.importing import was_imported
from eventgraph.store.database import Database
from eventgraph.store.texts import TextStore

_STORE_SUFFIXES = ("", "-wal", "-shm")


@contextmanager
def output_file(database: Database, path: Path, new_mode: int = 0o666) -> Iterator[Path]:
    """An empty file to write, which takes the place of `path` when the block ends well. An older file's mode stays."""
    target = Path(os.path.realpath(path))
    partial = target.parent / f".eventgraph-{uuid4().hex}.partial"
    try:
        _check_replaceable(database, path, target)
        if target.exists():
            partial.touch(0o600, exist_ok=False)
            _copy_owner(target, partial)
            shutil.copymode(target, partial)
        else:
            partial.touch(new_mode, exist_ok=False)
        yield partial
        partial.replace(target)
    except OSError as error:
        raise ExportError(f"Cannot write {str(path)!r}: {error.strerror}.") from error
    finally:
        for suffix in _STORE_SUFFIXES:
            with suppress(OSError):
                os.unlink(f"{partial}{suffix}")


def first_bytes(path: Path) -> bytes:
    """The start of a file that is about to be replaced. Nothing if there is no such file, or it cannot be read."""
    if os.path.isfile(path):
        with suppress(OSError), path.open("rb") as file:
            return file.read(100)
    return b""


def _check_replaceable(database: Database, path: Path, target: Path) -> None:
    own_files = [f"{database.path.resolve()}{suffix}" for suffix in _STORE_SUFFIXES] if database.path else []
    if str(target) in own_files or (database.path and target.exists() and target.samefile(database.path)):
        raise ExportError(f"{str(path)!r} is the store itself. Choose another name.")
    if not target.exists():
        return
    if not target.is_file():
        raise ExportError(f"Cannot write {str(path)!r}: it is a folder or a device, not a file.")
    with database.reading() as store:
        if TextStore(store.connection).keys_under(str(target)) or was_imported(store, str(target)):
            raise ExportError(f"The store was filled from {str(path)!r}, so it is not replaced. Choose another name.")
    if not os.access(target, os.W_OK):
        raise ExportError(f"{str(path)!r} is read-only, so it is not replaced.")


def _copy_owner(source: Path, target: Path) -> None:
    """A mode means something else under another group."""
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(target, -1, source.stat().st_gid)
            os.chown(target, source.stat().st_uid, -1)
