"""What a store holds, in numbers."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from eventgraph.analysis.memory import per_state
from eventgraph.graph.layers import reader_lines
from eventgraph.graph.vocabulary import EG, ENTITY_CLASSES, PREFIXES, document_key, is_derived, type_name
from eventgraph.store.quads import SqlStore
from eventgraph.store.sparql.parsing import Request
from eventgraph.store.sparql.queries import run_query

_CLASSES = "SELECT ?class (COUNT(*) AS ?count) { ?thing a ?class } GROUP BY ?class"
_STATUSES = "SELECT ?status (COUNT(*) AS ?count) { ?event eg:status ?status } GROUP BY ?status"
# As text, times sort by their local days.
_DATES = """SELECT (MIN(STR(?date)) AS ?first) (MAX(STR(?date)) AS ?last)
    { ?document a eg:Document ; dct:issued ?date FILTER (DATATYPE(?date) = xsd:dateTime && YEAR(?date) > 0) }"""


@dataclass(frozen=True)
class Stats:
    documents: int
    events: int
    occurrences: int
    entities: int
    triples: int  # the ontology's among them
    first_date: date | None
    last_date: date | None
    statuses: dict[str, int]  # the commonest first, like `types`
    types: dict[str, int]
    readers: dict[str, int]  # how many documents each model read
    imports: tuple[str, ...]  # the names of the imported graphs


@per_state
def count(store: SqlStore) -> Stats:
    def rows(query: str) -> list[Any]:
        return list(run_query(store, Request(query, PREFIXES)))

    def counts(found: list[Any], namespace: str) -> dict[str, int]:
        named = [
            (name.removeprefix(namespace), int(count)) for name, count in found if name and name.startswith(namespace)
        ]
        return dict(sorted(named, key=lambda pair: (-pair[1], pair[0])))

    classes = rows(_CLASSES)
    days = [datetime.fromisoformat(moment).date() for moment in rows(_DATES)[0] if moment is not None]
    core, types = counts(classes, EG), counts([(type_name(str(iri)), number) for iri, number in classes], "")
    graphs = store.versions()
    versions = ("imported" if by is None else by for name, by in graphs.items() if document_key(str(name)))
    return Stats(
        documents=core.get("Document", 0),
        events=sum(types.values()),
        occurrences=core.get("Occurrence", 0),
        entities=sum(core.get(name, 0) for name in ENTITY_CLASSES.values()),
        triples=len(store),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        statuses={status.lower(): number for status, number in counts(rows(_STATUSES), EG).items()},
        types=types,
        readers=dict(Counter(line for by in versions for line in reader_lines(by)).most_common()),
        imports=tuple(sorted(str(name) for name in graphs if not (is_derived(name) or document_key(str(name))))),
    )
