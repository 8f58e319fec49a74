"""An index of documents by keyword, each in a fixed order, with whatever its user wants to keep about them."""

from collections.abc import Collection, Sequence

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


class ProfileIndex:
    def __init__(self, store: SqlStore) -> None:
        self._connection, self._backend = store.connection, store.backend

    def add(self, rows: Sequence[tuple[str, str, Sequence[str], str, str]]) -> None:
        """Each document's position, key, keywords, summary and content."""
        self._backend.insert_new(self._connection, profiles, [(*row[:2], "[]", *row[3:]) for row in rows])
        self._backend.insert_new(self._connection, keywords, [(word, row[0]) for row in rows for word in row[2]])

    def position_of(self, key: str) -> str | None:
        position: str | None = self._connection.scalar(select(profiles.c.position).filter_by(key=key))
        return position

    def remove(self, position: str, words: Sequence[str]) -> None:
        self._connection.execute(delete(profiles).filter_by(position=position))
        self._connection.execute(delete(keywords).where(keywords.c.word.in_(words), keywords.c.position == position))

    def near(self, position: str, words: Sequence[str], is_before: bool) -> list[str]:
        """The positions of the documents that share a keyword and come just before it, or just after."""
        given = {f"word{number}": word for number, word in enumerate([*words, *[""] * MAX_KEYWORDS][:MAX_KEYWORDS])}
        return list(self._connection.scalars(_BEFORE if is_before else _AFTER, {"position": position, **given}))

    def read(self, column: str, positions: Collection[str]) -> dict[str, str]:
        """The `summary`, `content` or `result` of each."""
        statement = select(profiles.c.position, profiles.c[column]).where(_AT)
        found = (self._connection.execute(statement, {"positions": chunk}) for chunk in chunks(list(positions)))
        return {position: text for rows in found for position, text in rows}

    def set_result(self, position: str, result: str) -> None:
        self._connection.execute(update(profiles).filter_by(position=position), {"result": result})
