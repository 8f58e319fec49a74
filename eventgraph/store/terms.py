"""The dictionary between RDF terms and the integers that quads are made of."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

from rdflib.term import Node
from sqlalchemy import ColumnElement, Connection, Text, delete, exists, func, literal_column, select

from eventgraph.store.backends.base import Backend
from eventgraph.store.encoding import Encoded, encode
from eventgraph.store.tables import graphs, quads, terms

ABSENT = -1  # the id of a term that is not stored, which matches no quad
_CHUNK = 2000


class Terms:
    """Valid for one transaction: an id that nothing uses any more is given to the next new term."""

    def __init__(self, connection: Connection, backend: Backend) -> None:
        self._connection, self._backend = connection, backend
        self._ids: dict[Node, int] = {}

    def id_of(self, term: Node) -> int:
        return self.find([term]).get(term, ABSENT)

    def find(self, wanted: Iterable[Node]) -> dict[Node, int]:
        """The result holds the ids of those that are stored."""
        self._look_up(wanted)
        return self._ids

    def add(self, wanted: Iterable[Node]) -> tuple[dict[Node, int], int]:
        """Store those that are new. The result holds the ids of all of them, and the least id that is new."""
        missing = self._look_up(wanted)
        first = (self._connection.scalar(select(func.max(terms.c.id))) or 0) + 1
        rows = []
        for new_id, (key, (encoded, spellings)) in enumerate(missing.items(), first):
            rows.append((new_id, key, *encoded))
            self._ids.update(dict.fromkeys(spellings, new_id))
        self._backend.insert_new(self._connection, terms, rows)
        return self._ids, first

    def drop_unused(self, ids: Iterable[int]) -> None:
        is_used = [exists().where(column == terms.c.id) for column in (*quads.c["s", "p", "o"], graphs.c.id)]
        for chunk in chunks(list(ids)):
            self._connection.execute(delete(terms).where(terms.c.id.in_(chunk), *(~use for use in is_used)))
        self._ids = {}

    def _look_up(self, wanted: Iterable[Node]) -> dict[bytes, tuple[Encoded, list[Node]]]:
        """Note the ids of the stored terms, and return the others by digest."""
        missing: dict[bytes, tuple[Encoded, list[Node]]] = {}
        for term in wanted:
            if term not in self._ids:
                encoded = encode(term)
                missing.setdefault(digest(encoded.code), (encoded, []))[1].append(term)
        for digests in chunks(list(missing)):
            for key, term_id in self._backend.ids_by_digest(self._connection, digests):
                self._ids.update(dict.fromkeys(missing.pop(key)[1], term_id))
        return missing


def code_of(term_id: ColumnElement[int]) -> ColumnElement[str]:
    """What a `Decoder` makes the term from."""
    code = terms.c.head + literal_column("' '", Text) + terms.c.value
    return select(code).where(terms.c.id == term_id).correlate_except(terms).scalar_subquery()


def digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=16).digest()


def chunks[T](items: list[T]) -> Iterator[list[T]]:
    """Few enough at a time to be the parameters of one statement."""
    return (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))
