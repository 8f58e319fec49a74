"""The stored documents: their texts, and where each was found."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, Connection, delete, select
from sqlalchemy.dialects.sqlite import insert

from eventgraph.documents.document import Document
from eventgraph.store.tables import documents, origins

_FIELDS = documents.c["text", "id", "title", "date", "url"]


class Shelf:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, document: Document) -> None:
        row = {column.name: getattr(document, column.name) for column in _FIELDS}
        self._connection.execute(insert(documents).values(key=document.key, **row).on_conflict_do_update(set_=row))

    def remove(self, document: Document) -> None:
        self._connection.execute(delete(documents).where(documents.c.key == document.key))

    def with_url(self, url: str) -> Iterator[Document]:
        return self._documents(documents.c.url == url)

    def with_origin_of(self, document: Document) -> Iterator[Document]:
        """Every text that has been found in this one's file under this one's id."""
        return self._documents(documents.c.key.in_(select(origins.c.document).where(*_same_origin(document))))

    def paths(self, document: Document) -> list[str]:
        return list(self._connection.scalars(select(origins.c.path).where(origins.c.document == document.key)))

    def noted_details(self, document: Document) -> tuple[str | None, str | None] | None:
        """The title and URL that this copy had when it was last read, if it ever was."""
        noted = select(*origins.c["title", "url"]).where(origins.c.document == document.key, *_same_origin(document))
        row = self._connection.execute(noted).first()
        return row and (row.title, row.url)

    def note_origin(self, document: Document) -> None:
        details = {"title": document.title, "url": document.url}
        row = {"path": document.path or "", "id": document.id or "", "document": document.key, **details}
        self._connection.execute(insert(origins).values(row).on_conflict_do_update(set_=details))

    def _documents(self, condition: ColumnElement[bool]) -> Iterator[Document]:
        return (Document(*row) for row in self._connection.execute(select(*_FIELDS).where(condition)).all())


def _same_origin(document: Document) -> tuple[ColumnElement[bool], ...]:
    return origins.c.path == (document.path or ""), origins.c.id == (document.id or "")
