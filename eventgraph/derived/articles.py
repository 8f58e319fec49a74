"""An article as the derived layers see it: its title, date and events."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache

from rdflib import Graph

from eventgraph.documents.document import in_utc
from eventgraph.events import FRAMENET, Attribution, Entity, Event, Filler, Span
from eventgraph.graph.loading import DocumentGraph
from eventgraph.graph.vocabulary import DCT, document_iri, document_key, entity_at, entity_iri, local_name
from eventgraph.interpretation.entities.aliases import country_code
from eventgraph.store.quads import SqlStore


@dataclass(frozen=True)
class Article:
    """One document, with only what its graph says, so that a store made from an export gets the same layers."""

    key: str  # `document_iri` makes its IRI from this
    title: str | None
    date: datetime | None
    events: tuple[Event, ...]  # of every schema, after the user's corrections, in the order of the text

    @property
    def position(self) -> str:
        return position(self.date, self.key)


def position(date: datetime | None, key: str) -> str:
    """Return a string that sorts documents by the instant of publication, with the undated ones last."""
    return f"{in_utc(date).isoformat() if date else 'undated'} {key}"


def article_of(key: str, title: str | None, date: datetime | None, events: Iterable[Event]) -> Article:
    """Make an article that is the same whether its events come from the extractor or from its graph."""
    iri = document_iri(key)
    in_order = sorted(events, key=_place_in_text)
    stored = [_as_stored(iri, event) for event in in_order]
    fillers = {
        (each.trigger, Span.at(filler.start, filler.text)): filler for each in stored for filler in each.arguments
    }
    for index, event in enumerate(stored):
        if (source := event.reported_by) and source.speaker_words:  # a correction may have renamed the speaker
            speaker = fillers.get((source.trigger, source.speaker_words))
            stored[index] = replace(event, reported_by=Attribution.of(source.trigger, speaker))
    return Article(key, title or None, date, tuple(stored))


def stored_article(store: SqlStore, key: str) -> Article:
    """Load an article from its graph. Raises ValueError if that is not as `document_triples` writes it."""
    iri = document_iri(key)
    graph = DocumentGraph(iri, Graph(store, iri))
    return article_of(key, graph.title, graph.date, graph.events())


def keys_in_order(store: SqlStore) -> list[str]:
    """Return the keys of the documents that have a graph, about in the order of publication."""
    keys = filter(None, (document_key(str(name)) for name in store.versions()))
    dates = {document_key(str(node)): str(date) for node, date in store.dataset().subject_objects(DCT.issued)}
    return sorted(keys, key=lambda key: (dates.get(key, "undated"), key))


def _place_in_text(event: Event) -> tuple[int, str, int]:
    """Where events start at one word, FrameNet's comes first, and then those of users' schemas by name."""
    return event.trigger.start, "" if event.schema == FRAMENET else event.schema, event.trigger.end


def _as_stored(document: str, event: Event) -> Event:
    fillers = [
        replace(filler, role=_name_in(event.schema, filler.role), entities=_entities(document, filler))
        for filler in event.arguments
    ]
    fillers.sort(key=lambda filler: (filler.start, filler.role))
    return replace(event, type=_name_in(event.schema, event.type), arguments=tuple(fillers), explanation=None)


def _name_in(schema: str, name: str) -> str:
    """Return a type's or role's name as its IRI has it. A user's can have characters that an IRI cannot."""
    return name if schema == FRAMENET else local_name(name)


def _entities(document: str, filler: Filler) -> tuple[Entity, ...]:
    iris = {entity.iri or str(entity_iri(document, entity)) for entity in filler.entities}
    return tuple(sorted(map(_entity, iris), key=lambda entity: (entity.name, entity.kind)))


@lru_cache(maxsize=10_000)
def _entity(iri: str) -> Entity:
    entity = entity_at(iri)
    return replace(entity, country_code=country_code(entity))
