"""The dictionary between RDF terms and the integers that quads are made of."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from hashlib import blake2b
from typing import Any, TypeVar

from rdflib import XSD, BNode, Literal, URIRef
from rdflib.term import Node
from sqlalchemy import Connection, Table, bindparam, delete, exists, func, insert, select

from eventgraph.store.tables import graphs, quads, terms

T = TypeVar("T")

IRI, BLANK, LITERAL = range(3)
_CHUNK = 2000
_MAX_CACHED = 200_000
_BY_DIGEST = select(terms.c.digest, terms.c.id).where(terms.c.digest.in_(bindparam("digests", expanding=True)))
_BY_ID = select(*terms.c["id", "kind", "value", "datatype", "language"]).where(
    terms.c.id.in_(bindparam("ids", expanding=True))
)

_Parts = tuple[int, str, str | None, str | None]


class Terms:
    """Valid for one transaction: an id that nothing uses any more is given to the next new term."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._ids: dict[Node, int] = {}
        self._terms: dict[int, Node] = {}
        self._absent: dict[Node, int] = {}

    def id_of(self, term: Node) -> int:
        """A term that is not stored gets a negative id, which matches no quad and still decodes."""
        if term not in self._ids and term not in self._absent:
            self._look_up([term])
        if term in self._ids:
            return self._ids[term]
        stand_in = self._absent.setdefault(term, -1 - len(self._absent))
        self._terms[stand_in] = term
        return stand_in

    def add(self, wanted: Collection[Node]) -> dict[Node, int]:
        """Store those that are new. The result holds the ids of all of them."""
        missing = self._look_up([term for term in wanted if term not in self._ids])
        first = (self._connection.scalar(select(func.max(terms.c.id))) or 0) + 1
        rows = []
        for new_id, (digest, spellings) in enumerate(missing.items(), first):
            rows.append((new_id, digest, *_parts(spellings[0]), *_number_and_time(spellings[0])))
            self._ids.update(dict.fromkeys(spellings, new_id))
        insert_rows(self._connection, terms, rows)
        return self._ids

    def decode(self, rows: Sequence[Sequence[int]]) -> list[tuple[Node, ...]]:
        if len(self._terms) > _MAX_CACHED:
            self._ids = {}
            self._terms = {stand_in: term for term, stand_in in self._absent.items()}
        for ids in chunks(list(set().union(*rows) - self._terms.keys())):
            for term_id, *parts in self._connection.execute(_BY_ID, {"ids": ids}).all():
                term = self._terms[term_id] = _term(*parts)
                self._ids[term] = term_id
        return [tuple(map(self._terms.__getitem__, row)) for row in rows]

    def drop_unused(self, ids: Iterable[int]) -> None:
        is_used = [exists().where(column == terms.c.id) for column in (*quads.c["s", "p", "o"], graphs.c.id)]
        for chunk in chunks(list(ids)):
            self._connection.execute(delete(terms).where(terms.c.id.in_(chunk), *(~use for use in is_used)))
        self._ids, self._terms, self._absent = {}, {}, {}

    def _look_up(self, wanted: list[Node]) -> dict[bytes, list[Node]]:
        """Note the ids of the stored terms, and return the others by digest."""
        missing: dict[bytes, list[Node]] = {}
        for term in wanted:
            missing.setdefault(_digest(_parts(term)), []).append(term)
        for digests in chunks(list(missing)):
            for digest, term_id in self._connection.execute(_BY_DIGEST, {"digests": digests}).all():
                self._ids.update(dict.fromkeys(missing.pop(digest), term_id))
        return missing


def chunks(items: list[T]) -> Iterator[list[T]]:
    """Few enough at a time to be the parameters of one statement."""
    return (items[start : start + _CHUNK] for start in range(0, len(items), _CHUNK))


def insert_rows(connection: Connection, table: Table, rows: list[tuple[Any, ...]]) -> None:
    """Insert the rows that are new. They go to the driver as they are: SQLAlchemy's own path takes twice as long."""
    if rows:
        connection.exec_driver_sql(str(insert(table).prefix_with("OR IGNORE").compile(connection)), rows)


def _parts(term: Node) -> _Parts:
    if not isinstance(term, Literal):
        return BLANK if isinstance(term, BNode) else IRI, str(term), None, None
    datatype = None if term.datatype in (None, XSD.string) else str(term.datatype)  # "a" is "a"^^xsd:string
    return LITERAL, str(term), datatype, term.language and term.language.lower()


def _digest(parts: _Parts) -> bytes:
    kind, value, datatype, language = parts
    return blake2b(f"{kind} {datatype} {language} {value}".encode(errors="surrogatepass"), digest_size=16).digest()


def _term(kind: int, value: str, datatype: str | None, language: str | None) -> Node:
    if kind == LITERAL:
        return Literal(value, language, datatype, normalize=False)
    return URIRef(value) if kind == IRI else BNode(value)


def _number_and_time(term: Node) -> tuple[float | None, float | None]:
    value = term.value if isinstance(term, Literal) else None
    if isinstance(value, datetime):
        return None, value.replace(tzinfo=value.tzinfo or UTC).timestamp()
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    return float(str(term)) if is_number else None, None
