"""The events that a query selects, each with its IRI, its document and its occurrence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from rdflib import URIRef

from eventgraph.analysis.querying import Session
from eventgraph.events import Attribution, Entity, Event, Filler, Span
from eventgraph.graph.loading import interval_of, quantity_of
from eventgraph.graph.vocabulary import (
    DCT,
    document_key,
    entity_at,
    role_name,
    split_type,
    status_of,
    type_name,
    unchecked_iri,
)
from eventgraph.schema.roles import PLACE
from eventgraph.store.quads import SqlStore
from eventgraph.store.texts import TextStore

DAY = slice(len("2024-03-05"))

type _Row = dict[str, Any]  # of queries/internal/events.rq: a string or None for each variable


class Source(NamedTuple):
    iri: str
    date: str | None
    title: str | None
    id: str | None
    url: str | None


@dataclass(frozen=True, kw_only=True)
class StoredEvent(Event):
    """An `Event` with the three things that only a store can give it."""

    iri: str
    document: Source
    occurrence: str

    def to_dict(self) -> dict[str, Any]:
        """Return the row that `events` prints."""
        document = self.document
        begin: str | None = document.date
        end, dated_by = begin, "publication" if begin else None
        if self.time:
            begin, end, dated_by = self.time.begin.isoformat(), self.time.end.isoformat(), "text"
        words: defaultdict[str, list[str]] = defaultdict(list)
        for filler in self.arguments:
            words[filler.role].append(filler.text)
        arguments = {role: " | ".join(texts) for role, texts in words.items()}
        return {
            "event": self.iri,
            "type": self.type,
            "schema": self.schema,
            "trigger": self.trigger.text,
            "status": self.status.value,
            "confidence": self.confidence,
            "begin": begin,
            "end": end,
            "dated_by": dated_by,
            "place": arguments.get(PLACE),
            "arguments": arguments,
            "entities": list(dict.fromkeys(name for filler in self.arguments for name in filler.names)),
            "reported_by": str(self.reported_by) if self.reported_by else None,
            "sentence": self.sentence.text,
            "date": document.date,
            "title": document.title,
            "id": document.id,
            "url": document.url,
            "document": document.iri,
            "occurrence": self.occurrence,
        }


def stored_events(session: Session, patterns: str, params: dict[str, object]) -> Iterator[StoredEvent]:
    """Yield the events that match, in the order of publication and then of the text."""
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
    """Return the id and URL of a document's first copy or, if it came from an export, the first in the alphabet."""

    def first(predicate: URIRef) -> str | None:
        found = store.triples((unchecked_iri(document), predicate, None))
        return min((str(value) for (*_, value), _ in found), default=None)

    stored = TextStore(store.connection).id_and_url(document_key(document) or "")
    return stored or (first(DCT.identifier), first(DCT.source))


def _event(rows: Sequence[_Row], document: Source) -> StoredEvent:
    own = rows[0]
    schema, bare_type = split_type(type_name(own["type"]) or own["type"])
    by_filler: defaultdict[tuple[int, str, str], list[_Row]] = defaultdict(list)
    for row in rows:
        if row["role"] is not None:
            by_filler[int(row["from"]), role_name(row["role"]) or row["role"], row["words"]].append(row)
    return StoredEvent(
        type=bare_type,
        trigger=Span.at(int(own["start"]), own["trigger"]),
        lemma=own["lemma"] or "",
        confidence=float(own["confidence"]),
        status=status_of(own["status"]),
        time=interval_of(own["begin"], own["end"]),
        arguments=tuple(_filler(*key, by_filler[key]) for key in sorted(by_filler)),
        sentence=Span.at(int(own["sentence_start"]), own["sentence"]),
        reported_by=_attribution(rows) if own["verb"] else None,
        schema=schema,
        iri=own["event"],
        document=document,
        occurrence=own["occurrence"] or own["event"],
    )


def _filler(start: int, role: str, words: str, rows: Sequence[_Row]) -> Filler:
    own = rows[0]
    named = {row["name"]: row for row in rows if row["name"]}
    entities = tuple(_entity(named[name]) for name in sorted(named))
    quantity = quantity_of(own["quantity"], own["unit"])
    return Filler(words, start, start + len(words), role, float(own["filler_confidence"] or 0), entities, quantity)


def _entity(row: _Row) -> Entity:
    return replace(entity_at(row["entity"]), name=row["name"], country_code=row["country"])


def _attribution(rows: Sequence[_Row]) -> Attribution:
    own = rows[0]
    names = " and ".join(sorted({row["speaker_name"] for row in rows} - {None}))
    words = Span.at(int(own["speaker_start"]), own["speaker_words"]) if own["speaker_words"] else None
    return Attribution(Span.at(int(own["verb_start"]), own["verb"]), names or own["speaker_words"], words)
