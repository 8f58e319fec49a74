"""What a store holds, in numbers."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from eventgraph.analysis.memory import per_state
from eventgraph.analysis.querying import run_fixed_query
from eventgraph.events import FRAMENET
from eventgraph.graph.vocabulary import EG, ENTITY_CLASSES, document_key, is_derived, type_name
from eventgraph.store.quads import SqlStore
from eventgraph.store.readers import ReadBy, Readers
from eventgraph.store.texts import TextStore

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


def _count_readers(store: SqlStore) -> dict[str, int]:
    keys = {key for name in store.versions() if (key := document_key(str(name)))}
    readers = Readers(store.connection).of_all()
    counts = Counter(_in_words(each) for by_schema in readers.values() for each in by_schema.values())
    counts["imported"] = len(keys - readers.keys() - TextStore(store.connection).current_keys())
    return {reader: number for reader, number in counts.most_common() if number}


def _in_words(read_by: ReadBy) -> str:
    reader = "waiting for corrections" if read_by.is_waiting else read_by.reader
    return reader if read_by.schema == FRAMENET else f"{reader}, schema {read_by.schema}"


@per_state
def count(store: SqlStore) -> Stats:
    """Count what the store holds."""
    classes = {str(iri): int(number) for iri, number in run_fixed_query(store, _CLASSES)}
    types = {name: number for iri, number in classes.items() if (name := type_name(iri))}
    statuses = {
        iri.removeprefix(EG).lower(): int(number)
        for iri, number in run_fixed_query(store, _STATUSES)
        if iri.startswith(EG)
    }
    (first_and_last,) = run_fixed_query(store, _DATES)
    days = [datetime.fromisoformat(moment).date() for moment in first_and_last if moment is not None]
    graphs = store.versions()
    return Stats(
        documents=classes.get(str(EG.Document), 0),
        events=sum(types.values()),
        occurrences=classes.get(str(EG.Occurrence), 0),
        entities=sum(classes.get(str(EG[name]), 0) for name in ENTITY_CLASSES.values()),
        triples=len(store),
        first_date=min(days, default=None),
        last_date=max(days, default=None),
        statuses=_commonest_first(statuses),
        types=_commonest_first(types),
        readers=_count_readers(store),
        imports=tuple(sorted(str(name) for name in graphs if not (is_derived(name) or document_key(str(name))))),
    )


def _commonest_first(counts: dict[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])))
