"""A run's documents, kept in a temporary file so that memory does not grow with their number."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator

from eventgraph.derived.articles import position
from eventgraph.documents.document import Document, Failure, Item, Note
from eventgraph.errors import InputError

_TABLES = """
    CREATE TABLE firsts (key TEXT PRIMARY KEY, position TEXT, is_unread INTEGER DEFAULT 0);
    CREATE INDEX by_position ON firsts (position);
    CREATE TABLE copies (key TEXT, document BLOB);
    CREATE INDEX by_key ON copies (key);
"""


class Spool:
    """The first copy of each document stands for it."""

    def __init__(self) -> None:
        self._file = sqlite3.connect("")  # SQLite unlinks it at once, so no fault can leave it behind
        self._file.executescript(_TABLES)
        self.size = 0
        self.failures: list[Failure] = []
        self.notes: list[Note] = []

    def fill(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Failure):
                self.failures.append(item)
                continue
            if isinstance(item, Note):
                self.notes.append(item)
                continue
            self.size += 1
            place = position(item.date, item.key)
            try:
                self._file.execute("INSERT OR IGNORE INTO firsts VALUES (?, ?, 0)", (item.key, place))
                self._file.execute("INSERT INTO copies VALUES (?, ?)", (item.key, pickle.dumps(item)))
            except sqlite3.OperationalError as error:
                raise InputError(f"The texts do not fit in the temporary folder ({error}). Set TMPDIR.") from error

    def __contains__(self, key: object) -> bool:
        return bool(self._file.execute("SELECT 1 FROM firsts WHERE key = ?", (key,)).fetchone())

    def firsts(self, only_unread: bool = False) -> Iterator[Document]:
        """In the order of publication, in which no document changes an occurrence that is already stored."""
        for (key,) in self._file.execute(
            "SELECT key FROM firsts WHERE is_unread >= ? ORDER BY position", (only_unread,)
        ):
            yield next(self.copies(key))

    def copies(self, key: str) -> Iterator[Document]:
        rows = self._file.execute("SELECT document FROM copies WHERE key = ? ORDER BY rowid", (key,))
        return (pickle.loads(content) for (content,) in rows)

    def mark_unread(self, key: str) -> None:
        self._file.execute("UPDATE firsts SET is_unread = 1 WHERE key = ?", (key,))

    def close(self) -> None:
        self._file.close()
