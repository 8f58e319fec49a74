"""The stored texts, each with its copies and with the edit that has replaced it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import timedelta, timezone
from hashlib import sha256
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, func, insert, or_, select, update

from eventgraph.documents.copies import file_name
from eventgraph.documents.document import Document, storable_text
from eventgraph.documents.edits import names_one_article
from eventgraph.store.tables import copies, documents
from eventgraph.store.terms import chunks, digest

_MAX_COMPARED = 50  # row 1 of a daily export has held a new article every day
_MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class StoredText:
    copies: tuple[Document, ...]  # the first gives the document its title and zone
    saved: float  # when its file was written, in seconds from 1970: the order of two versions of one date
    replaced_by: str | None = None  # the key of a later version. Only a text with none has a graph
    is_misread: bool = False  # its file has since been read better, so it stays replaced whatever its date
    is_legacy: bool = False  # only 0.1.0 has read its file

    @property
    def document(self) -> Document:
        return self.copies[0]

    @property
    def key(self) -> str:
        return self.document.key

    def under_key(self, key: str) -> StoredText:
        return replace(self, copies=tuple(replace(copy, stored_key=key) for copy in self.copies))


class TextStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, stored: StoredText) -> None:
        document = stored.document
        fields = {
            "text": document.text,
            "date": document.date and document.date.replace(tzinfo=None),
            "digest": document.digest,
            "saved": stored.saved,
            "replaced_by": stored.replaced_by,
            "is_misread": stored.is_misread,
            "legacy_mark": _mark(document.text) if stored.is_legacy else None,
        }
        self._upsert(documents, {"key": stored.key}, fields)
        self._connection.execute(delete(copies).filter_by(document=stored.key))
        rows = [_row(copy) | {"document": stored.key, "number": number} for number, copy in enumerate(stored.copies)]
        self._connection.execute(insert(copies), rows)

    def remove(self, key: str) -> None:
        self._connection.execute(delete(documents).where(documents.c.key == key))

    def get(self, key: str) -> StoredText | None:
        return next(iter(self._texts(documents.c.key == key)), None)

    def with_digest(self, wanted: str) -> StoredText | None:
        return next(iter(self._texts(documents.c.digest == wanted)), None)

    def current_keys(self) -> set[str]:
        """The keys of the texts that no edit has replaced."""
        return set(self._connection.scalars(select(documents.c.key).filter_by(replaced_by=None)))

    def count(self) -> int:
        """The number of texts, earlier versions included."""
        return self._connection.scalar(select(func.count()).select_from(documents)) or 0

    def latest_version(self, key: str) -> StoredText | None:
        stored, seen = self.get(key), {key}
        while stored and stored.replaced_by and stored.replaced_by not in seen:
            seen.add(stored.replaced_by)
            stored = self.get(stored.replaced_by)
        return stored

    def earlier_versions(self, key: str) -> list[StoredText]:
        """The texts that this one has replaced, then those that they had replaced, and so on."""
        found = self._texts(documents.c.replaced_by == key)
        for version in found:  # the list grows meanwhile
            found += self._texts((documents.c.replaced_by == version.key) & (documents.c.key != key))
        return found

    def possible_versions(self, stored: StoredText) -> list[StoredText]:
        """The other texts that have been found under one of its URLs, or in one of its files under the same id."""
        keys: set[str] = set()
        for url in {copy.url for copy in stored.copies if names_one_article(copy.url)}:
            keys.update(self._newest(copies.c.url == url))
        for place in {_place(copy) for copy in stored.copies if copy.path or copy.id}:
            keys.update(self._newest(copies.c.place == place))
        keys.discard(stored.key)
        return self._texts(documents.c.key.in_(keys)) if keys else []

    def has_legacy_texts(self) -> bool:
        return bool(self._connection.scalar(select(documents.c.key).where(documents.c.legacy_mark > "").limit(1)))

    def legacy_texts_like(self, copy: Document) -> list[StoredText]:
        """The texts that 0.1.0 stored with this one's id, file name, URL or wording."""
        ids = {copy.id, file_name(copy), f"{file_name(copy)}:1"}  # the last is that of a file's only record
        signs = [copies.c.id == each for each in ids if each]
        signs += [copies.c.url == copy.url] if copy.url else []
        signs.append(documents.c.legacy_mark == _mark(copy.text))
        keys = {key for sign in signs for key in self._newest(sign & documents.c.legacy_mark.is_not(None))}
        return self._texts(documents.c.key.in_(keys)) if keys else []

    def keys_named(self, name: str) -> set[str]:
        """The keys of the texts that have this id or URL."""
        name = storable_text(name)
        return self._keys(or_(copies.c.id == name, copies.c.url == name))

    def keys_under(self, path: str) -> set[str]:
        """The keys of the texts that were found in a file, or anywhere in a folder or archive."""
        path = storable_text(path)
        folder = os.path.join(path, "")
        return self._keys((copies.c.path == path) | (func.substr(copies.c.path, 1, len(folder)) == folder))

    def keys_with_text(self, texts: Iterable[str]) -> set[str]:
        statements = (select(documents.c.key).where(documents.c.text.in_(chunk)) for chunk in chunks(list(texts)))
        return {key for statement in statements for key in self._connection.scalars(statement)}

    def id_and_url(self, key: str) -> tuple[str | None, str | None] | None:
        """Those of a text's first copy."""
        row = self._connection.execute(select(*copies.c["id", "url"]).filter_by(document=key, number=0)).first()
        return None if row is None else (row.id, row.url)

    def _upsert(self, table: Table, key: dict[str, object], rest: dict[str, Any]) -> None:
        """Writers take turns, so no row can appear between the two statements."""
        if not self._connection.execute(update(table).filter_by(**key), rest).rowcount:
            self._connection.execute(insert(table), {**key, **rest})

    def _keys(self, condition: ColumnElement[bool]) -> set[str]:
        return set(self._connection.scalars(select(copies.c.document).where(condition)))

    def _newest(self, condition: ColumnElement[bool]) -> Iterable[str]:
        found = select(documents.c.key).join(copies).where(condition)
        return self._connection.scalars(found.order_by(documents.c.saved.desc(), documents.c.key).limit(_MAX_COMPARED))

    def _texts(self, condition: ColumnElement[bool]) -> list[StoredText]:
        rows = {row.key: row for row in self._connection.execute(select(documents).where(condition))}
        if not rows:
            return []
        found = defaultdict(list)
        for copy in self._connection.execute(select(copies).where(copies.c.document.in_(rows)).order_by("number")):
            found[copy.document].append(_document(rows[copy.document], copy))
        return [
            StoredText(tuple(found[key]), row.saved, row.replaced_by, row.is_misread, row.legacy_mark is not None)
            for key, row in sorted(rows.items())
        ]


def _row(copy: Document) -> dict[str, object]:
    offset = copy.date.utcoffset() if copy.date else None
    return {
        **{name: getattr(copy, name) for name in ("path", "id", "title", "url")},
        "place": _place(copy),
        "metadata": copy.metadata or None,
        "utc_offset": None if offset is None else offset // _MINUTE,
    }


def _document(text: Any, copy: Any) -> Document:
    date = text.date if copy.utc_offset is None else text.date.replace(tzinfo=timezone(copy.utc_offset * _MINUTE))
    return Document(text.text, copy.id, copy.title, date, copy.url, copy.path, copy.metadata or {}, stored_key=text.key)


def _place(copy: Document) -> bytes:
    return digest(f"{copy.path or ''}\0{copy.id or ''}")


def _mark(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:24]
