"""An index of documents by keyword, each in a fixed order, with whatever its user wants to keep about them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, delete, select, union, update

from eventgraph.store.quads import SqlStore
from eventgraph.store.tables import keywords, profiles
from eventgraph.store.terms import chunks

WINDOW = 10  # documents on each side, for each keyword: the reason that a look-up costs the same in any store
MAX_KEYWORDS = 8


def _nearest(is_before: bool) -> Select[str]:
    position: ColumnElement[str] = keywords.c.position
    side, order = (
        (position < bindparam("position"), position.desc())
        if is_before
        else (position > bindparam("position"), position)
    )
    windows = (
        select(position).where(keywords.c.word == bindparam(f"word{number}"), side).order_by(order).limit(WINDOW)
        for number in range(MAX_KEYWORDS)
    )
    return select(union(*(select(window.subquery()) for window in windows)).subquery())


_BEFORE, _AFTER = _nearest(True), _nearest(False)
_AT = profiles.c.position.in_(bindparam("positions", expanding=True))


@dataclass(frozen=True)
class IndexEntry:
    position: str
    key: str
    keywords: Sequence[str]
    summary: str  # small, as it is read for every document that shares a keyword
    content: bytes


class ProfileIndex:
    def __init__(self, store: SqlStore) -> None:
        self._connection, self._backend = store.connection, store.backend

    def add(self, entries: Sequence[IndexEntry]) -> None:
        rows = [(each.position, each.key, "[]", each.summary, each.content) for each in entries]
        words = [(word, each.position) for each in entries for word in each.keywords]
        self._backend.insert_new(self._connection, profiles, rows)
        self._backend.insert_new(self._connection, keywords, words)

    def clear(self) -> None:
        self._connection.execute(delete(profiles))
        self._connection.execute(delete(keywords))

    def position_of(self, key: str) -> str | None:
        position: str | None = self._connection.scalar(select(profiles.c.position).filter_by(key=key))
        return position

    def remove(self, position: str, words: Sequence[str]) -> None:
        self._connection.execute(delete(profiles).filter_by(position=position))
        self._connection.execute(delete(keywords).where(keywords.c.word.in_(words), keywords.c.position == position))

    def before(self, position: str, words: Sequence[str]) -> list[str]:
        """Return the positions of the documents that share a keyword and come just before this one."""
        return self._near(_BEFORE, position, words)

    def after(self, position: str, words: Sequence[str]) -> list[str]:
        """Return the positions of the documents that share a keyword and come just after this one."""
        return self._near(_AFTER, position, words)

    def read(self, column: str, positions: Collection[str]) -> dict[str, Any]:
        """Return the `summary`, `content` or `result` of each position."""
        statement = select(profiles.c.position, profiles.c[column]).where(_AT)
        found = (self._connection.execute(statement, {"positions": chunk}) for chunk in chunks(list(positions)))
        return {position: text for rows in found for position, text in rows}

    def set_result(self, position: str, result: str) -> None:
        self._connection.execute(update(profiles).filter_by(position=position), {"result": result})

    def _near(self, statement: Select[str], position: str, words: Sequence[str]) -> list[str]:
        given = {f"word{number}": words[number] if number < len(words) else "" for number in range(MAX_KEYWORDS)}
        return list(self._connection.scalars(statement, {"position": position, **given}))
