"""Events as the store has them, with all that it says of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from rdflib import URIRef

from eventgraph.analysis.querying import Session
from eventgraph.events import Status
from eventgraph.graph.vocabulary import DCT, EG, document_key, role_name, split_type, type_name, unchecked_iri
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf

DAY = slice(len("2024-03-05"))
_STATUSES = {str(EG[status.title()]): status for status in Status}


class Filler(NamedTuple):
    start: int
    role: str
    words: str
    names: tuple[str, ...]
    entities: tuple[str, ...] = ()  # the IRI for each name


class Source(NamedTuple):
    iri: str
    date: str | None
    title: str | None
    id: str | None
    url: str | None


@dataclass(frozen=True, slots=True)
class StoredEvent:
    iri: str
    type: str
    trigger: str
    start: int
    status: Status
    confidence: float
    days: tuple[str, str] | None
    occurrence: str
    sentence: str
    sentence_start: int
    document: Source
    reported_by: str | None
    fillers: list[Filler]

    def to_dict(self) -> dict[str, Any]:
        document, published = self.document, self.document.date
        begin, end = self.days or (published, published)
        arguments: dict[str, str] = {}
        for filler in self.fillers:
            arguments[filler.role] = " | ".join(filter(None, (arguments.get(filler.role), filler.words)))
        return {
            "event": self.iri,
            "type": split_type(self.type)[1],
            "schema": split_type(self.type)[0],
            "trigger": self.trigger,
            "status": self.status.value,
            "confidence": self.confidence,
            "begin": begin,
            "end": end,
            "dated_by": "text" if self.days else "publication" if published else None,
            "place": arguments.get("Place"),
            "arguments": arguments,
            "entities": list(dict.fromkeys(name for filler in self.fillers for name in filler.names)),
            "reported_by": self.reported_by,
            "sentence": self.sentence,
            "date": published,
            "title": document.title,
            "id": document.id,
            "url": document.url,
            "document": document.iri,
            "occurrence": self.occurrence,
        }


def stored_events(session: Session, patterns: str, params: dict[str, object]) -> Iterator[StoredEvent]:
    """Those that match, in the order of publication and then of the text."""
    answer = session.internal("events", patterns, params)
    names = list(map(str, answer.vars))
    rows = (dict(zip(names, (None if term is None else str(term) for term in row), strict=True)) for row in answer)
    sources: dict[str, Source] = {}
    for _, group in groupby(rows, itemgetter("event")):
        own = list(group)
        iri = str(own[0]["document"])
        if iri not in sources:
            day = own[0]["published"] and own[0]["published"][DAY]
            sources[iri] = Source(iri, day, own[0]["title"], *id_and_url(session.store, iri))
        yield _event(own, sources[iri])


def id_and_url(store: SqlStore, document: str) -> tuple[str | None, str | None]:
    """Those of the document's first copy. Of an export's, the first in the alphabet."""

    def first(predicate: URIRef) -> str | None:
        found = store.triples((unchecked_iri(document), predicate, None))
        return min((str(value) for (*_, value), _ in found), default=None)

    stored = Shelf(store.connection).id_and_url(document_key(document) or "")
    return stored or (first(DCT.identifier), first(DCT.source))


def status_of(iri: object) -> Status:
    return _STATUSES.get(str(iri), Status.GENERIC)


def _event(rows: list[dict[str, Any]], document: Source) -> StoredEvent:
    own = rows[0]
    speakers = " and ".join(sorted({row["speaker_name"] for row in rows} - {None}))
    fillers: dict[tuple[int, str, str], dict[str, str]] = {}
    for row in (row for row in rows if row["role"] is not None):
        named = fillers.setdefault((int(row["from"]), role_name(row["role"]) or row["role"], row["words"]), {})
        named.update({row["name"]: row["entity"]} if row["name"] else {})
    return StoredEvent(
        iri=own["event"],
        type=type_name(own["type"]) or own["type"],
        trigger=own["trigger"],
        start=int(own["start"]),
        status=status_of(own["status"]),
        confidence=float(own["confidence"]),
        days=(own["begin"][DAY], own["end"][DAY]) if own["begin"] and own["end"] else None,
        occurrence=own["occurrence"] or own["event"],
        sentence=own["sentence"],
        sentence_start=int(own["sentence_start"]),
        document=document,
        reported_by=own["verb"] and f"{speakers or own['speaker_words'] or 'someone'} ({own['verb']})",
        fillers=[
            Filler(*key, tuple(sorted(named)), tuple(named[name] for name in sorted(named)))
            for key, named in sorted(fillers.items())
        ],
    )
