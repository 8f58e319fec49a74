"""The events that a selection chooses, with all that the store says of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter
from typing import Any, NamedTuple

from eventgraph.analysis.filters import filters
from eventgraph.analysis.querying import Session, session_on
from eventgraph.analysis.selection import Selection
from eventgraph.events import Status
from eventgraph.graph.vocabulary import EG, role_name, split_type, type_name
from eventgraph.store.database import Database

_DAY = slice(len("2024-03-05"))
_EVENT_COLUMNS = 19  # of internal/events.rq; the rest are a filler's


class Filler(NamedTuple):
    start: int
    role: str
    words: str
    names: tuple[str, ...]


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


class EventList(list[dict[str, Any]]):
    """Rows, which a DataFrame can be made from."""

    total = 0  # how many there are without a limit
    left_out: dict[str, int]  # how many pass the other filters and have another status


def search(database: Database, selection: Selection, limit: int | None) -> EventList:
    wanted = selection.statuses([Status.ASSERTED])
    with session_on(database) as session:
        chosen = filters(selection, session)
        rows = EventList(each.to_dict() for each in islice(_events(session, *chosen, wanted), limit))
        counts = {_status(status): int(count) for status, count in session.internal("statuses", *chosen)}
    rows.total = sum(counts.get(status, 0) for status in wanted)
    rows.left_out = {status.value: counts[status] for status in Status if status in counts and status not in wanted}
    return rows


def selected_events(session: Session, selection: Selection, default: Sequence[Status]) -> Iterator[StoredEvent]:
    """In the order of publication, and then of the text."""
    return _events(session, *filters(selection, session), selection.statuses(default))


def _events(
    session: Session, patterns: str, params: dict[str, object], wanted: Sequence[Status]
) -> Iterator[StoredEvent]:
    statuses = [EG[status.title()] for status in wanted]
    rows = (
        tuple(row) for row in session.internal("events", f"VALUES ?any {{}} {patterns}", params | {"any": statuses})
    )
    sources: dict[object, Source] = {}
    for _, group in groupby(rows, itemgetter(0)):
        own = list(group)
        head = [None if term is None else str(term) for term in own[0][:_EVENT_COLUMNS]]
        yield _event(head, own, sources)


def _event(head: list[Any], rows: list[tuple[Any, ...]], sources: dict[object, Source]) -> StoredEvent:
    iri, event_type, trigger, start, status, confidence, begin, end, occurrence, sentence, sentence_start = head[:11]
    document, published, title, document_id, url, verb, speaker_words, _ = head[11:]
    speakers = " and ".join(
        sorted({str(row[_EVENT_COLUMNS - 1]) for row in rows if row[_EVENT_COLUMNS - 1] is not None})
    )
    names: dict[tuple[int, str, str], set[str]] = {}
    for role, words, offset, _, name in (row[_EVENT_COLUMNS:] for row in rows):
        if role is not None:
            names.setdefault((int(offset), role_name(str(role)) or str(role), str(words)), set()).update(
                [str(name)] if name else []
            )
    return StoredEvent(
        iri=iri,
        type=type_name(event_type) or event_type,
        trigger=trigger,
        start=int(start),
        status=_status(status),
        confidence=float(confidence),
        days=(begin[_DAY], end[_DAY]) if begin and end else None,
        occurrence=occurrence or iri,
        sentence=sentence,
        sentence_start=int(sentence_start),
        document=sources.setdefault(document, Source(document, published and published[_DAY], title, document_id, url)),
        reported_by=verb and f"{speakers or speaker_words or 'someone'} ({verb})",
        fillers=[Filler(*key, tuple(sorted(found))) for key, found in sorted(names.items())],
    )


def _status(iri: str) -> Status:
    return _STATUSES.get(str(iri), Status.GENERIC)


_STATUSES = {str(EG[status.title()]): status for status in Status}
