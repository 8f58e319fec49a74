"""What a store holds, in numbers."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from eventgraph.graph.vocabulary import EG, FRAME, PREFIXES
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.queries import parse_query, run_query

_CLASSES = "SELECT ?class (COUNT(*) AS ?count) { ?thing a ?class } GROUP BY ?class"
_STATUSES = "SELECT ?status (COUNT(*) AS ?count) { ?event eg:status ?status } GROUP BY ?status"
_DATES = "SELECT ?date { ?document dct:issued ?date }"
_ENTITY_CLASSES = ("Person", "Organization", "Place", "Group", "Entity")


@dataclass(frozen=True)
class Stats:
    documents: int
    events: int
    entities: int
    triples: int  # the ontology's among them
    first_date: date | None
    last_date: date | None
    statuses: dict[str, int]  # the commonest first, like `types`
    types: dict[str, int]


def count(store: SqlStore) -> Stats:
    def rows(query: str) -> list[Any]:
        return list(run_query(store, parse_query(query, PREFIXES)))

    def counts(found: list[Any], namespace: str) -> dict[str, int]:
        named = [(name.removeprefix(namespace), int(count)) for name, count in found if name.startswith(namespace)]
        return dict(sorted(named, key=lambda pair: (-pair[1], pair[0])))

    classes, days = rows(_CLASSES), [row.date.value.date() for row in rows(_DATES)]
    core, types = counts(classes, EG), counts(classes, FRAME)
    return Stats(
        documents=core.get("Document", 0),
        events=sum(types.values()),
        entities=sum(core.get(name, 0) for name in _ENTITY_CLASSES),
        triples=len(store),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        statuses={status.lower(): number for status, number in counts(rows(_STATUSES), EG).items()},
        types=types,
    )
