"""The stored documents: their texts, and where each was found."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, select, update

from eventgraph.documents.document import Document
from eventgraph.store.tables import documents, origins, settings
from eventgraph.store.terms import digest

_FIELDS = documents.c["text", "id", "title", "date", "url"]


class Shelf:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, document: Document) -> None:
        fields = {column.name: getattr(document, column.name) for column in _FIELDS}
        self._upsert(documents, {"key": document.key}, fields | _details(document))

    def get(self, key: str) -> Document | None:
        return next(self._documents(documents.c.key == key), None)

    def all_keys(self) -> set[str]:
        return set(self._connection.scalars(select(documents.c.key)))

    def remove(self, key: str) -> None:
        self._connection.execute(delete(documents).where(documents.c.key == key))

    def with_url(self, url: str) -> Iterator[Document]:
        return self._documents(documents.c.url == url)

    def with_origin_of(self, document: Document) -> Iterator[Document]:
        """Every text that has been found in this one's file under this one's id."""
        if not (document.path or document.id):
            return iter(())
        found_there = select(origins.c.document).where(origins.c.place == _place(document))
        return self._documents(documents.c.key.in_(found_there))

    def keys_under(self, path: str) -> set[str]:
        """Of the documents that were found in a file, or anywhere in a folder."""
        folder = os.path.join(path, "")
        is_under = (origins.c.path == path) | (func.substr(origins.c.path, 1, len(folder)) == folder)
        return set(self._connection.scalars(select(origins.c.document).where(is_under)))

    def paths(self, document: Document) -> list[str]:
        return list(self._connection.scalars(select(origins.c.path).where(origins.c.document == document.key)))

    def is_as_noted(self, document: Document) -> bool | None:
        """Whether this copy has the title, URL and metadata that it had when it was last read, if it ever was."""
        noted = select(*origins.c["title", "url", "metadata"]).filter_by(place=_place(document), document=document.key)
        row = self._connection.execute(noted).first()
        return None if row is None else row._asdict() == _details(document)

    def note_origin(self, document: Document) -> None:
        details = {"path": document.path or "", **_details(document)}
        self._upsert(origins, {"place": _place(document), "document": document.key}, details)

    def setting(self, name: str) -> str | None:
        value: str | None = self._connection.scalar(select(settings.c.value).filter_by(name=name))
        return value

    def put_setting(self, name: str, value: str) -> None:
        self._upsert(settings, {"name": name}, {"value": value})

    def _upsert(self, table: Table, key: dict[str, object], rest: Mapping[str, object]) -> None:
        """Writers take turns, so no row can appear between the two statements."""
        if not self._connection.execute(update(table).filter_by(**key), rest).rowcount:
            self._connection.execute(insert(table), {**key, **rest})

    def _documents(self, condition: ColumnElement[bool]) -> Iterator[Document]:
        rows = self._connection.execute(select(*_FIELDS, documents.c.metadata).where(condition)).all()
        return (replace(Document(*row[:-1]), metadata=row.metadata or {}) for row in rows)


def _details(document: Document) -> dict[str, object]:
    return {"title": document.title, "url": document.url, "metadata": document.metadata or None}


def _place(document: Document) -> bytes:
    return digest(f"{document.path or ''}\0{document.id or ''}")
