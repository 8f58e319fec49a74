"""A document's events as triples."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from rdflib import RDF, RDFS, XSD, Literal, URIRef

from eventgraph.documents.copies import has_row_id
from eventgraph.documents.document import Document
from eventgraph.events import Entity, Event, Extraction, Filler, Span
from eventgraph.graph.vocabulary import (
    DCT,
    EG,
    ENTITY_CLASSES,
    META,
    PROV,
    SEM,
    document_iri,
    entity_iri,
    event_iri,
    is_shared,
    local_name,
    role_iris,
    status_iri,
    type_iri,
)

if TYPE_CHECKING:
    from eventgraph.store.quads import Triple

_TYPE, _LABEL = RDF.type, RDFS.label


def document_triples(extraction: Extraction, copies: Sequence[Document] = ()) -> list[Triple]:
    """Return the document's own graph: all that is said of it, its sentences, events and fillers."""
    iri = document_iri(extraction.document.key)
    triples = about_document(copies or [extraction.document])
    for sentence in dict.fromkeys(event.sentence for event in extraction.events):
        node = _sentence_iri(iri, sentence)
        triples += [(node, _TYPE, _eg("Sentence")), *_about_span(node, sentence), (node, _DERIVED_FROM, iri)]
    for event in extraction.events:
        triples += _about_event(iri, event, extraction.schema)
    triples += _speakers(iri, extraction)
    triples += _embeddings(iri, extraction)
    triples += _aliases(extraction)
    for entity in dict.fromkeys(entities_in(extraction.events)):
        if not is_shared(entity):
            triples += about_entity(entity_iri(iri, entity), entity)
    return triples


def entity_triples(extraction: Extraction) -> list[Triple]:
    """Describe the people, organisations and places that other documents can name too."""
    iri = document_iri(extraction.document.key)
    shared = filter(is_shared, dict.fromkeys(entities_in(extraction.events)))
    return [triple for entity in shared for triple in about_entity(entity_iri(iri, entity), entity)]


def about_entity(node: URIRef, entity: Entity) -> list[Triple]:
    triples: list[Triple] = [(node, _TYPE, _eg(ENTITY_CLASSES[entity.kind])), (node, _LABEL, _text(entity.name))]
    if entity.country_code:
        triples.append((node, _eg("countryCode"), _text(entity.country_code)))
    return triples


def entities_in(events: Iterable[Event]) -> Iterator[Entity]:
    return (entity for event in events for filler in event.arguments for entity in filler.entities)


def about_document(copies: Sequence[Document]) -> list[Triple]:
    """Describe the document itself: the first copy's title and date, and each copy's id, URL and metadata."""
    first = copies[0]
    details: list[tuple[URIRef, object]] = [(DCT["title"], first.title), (DCT.issued, first.date)]
    if first.digest != first.key:  # so that a store made from an export knows the text when it meets it
        details.append((_eg("digest"), first.digest))
    for copy in copies:
        if copy is first or not has_row_id(copy):  # or each day's export would add the number of another row
            details.append((DCT.identifier, copy.id))
        details.append((DCT.source, copy.url))
        details += [(META[local_name(name.lower())], value) for name, value in copy.metadata.items()]
    iri = document_iri(first.key)
    stated = [(iri, name, Literal(value)) for name, value in dict.fromkeys(details) if value is not None]
    return [(iri, _TYPE, _eg("Document")), *stated]


def _about_event(document: URIRef, event: Event, schema: str) -> Iterator[Triple]:
    node = event_iri(document, event.trigger, schema)
    yield node, _TYPE, _class(schema, event.type)
    yield from _about_span(node, event.trigger)
    yield node, _eg("lemma"), _text(event.lemma)
    yield node, _eg("confidence"), _number(event.confidence)
    yield node, _eg("status"), status_iri(event.status)
    yield node, _eg("sentence"), _sentence_iri(document, event.sentence)
    yield node, _DERIVED_FROM, document
    if event.reported_by:
        yield node, _eg("reportedBy"), event_iri(document, event.reported_by.trigger, schema)
    if event.time:
        yield node, SEM.hasEarliestBeginTimeStamp, Literal(datetime.combine(event.time.begin, time()))
        yield node, SEM.hasLatestEndTimeStamp, Literal(datetime.combine(event.time.end, time(23, 59, 59)))
    for argument in event.arguments:
        filler = _filler_iri(node, argument)
        yield from ((node, role, filler) for role in _properties(schema, event.type, argument.role))
        yield from _about_filler(document, filler, argument)


def _about_filler(document: URIRef, node: URIRef, argument: Filler) -> Iterator[Triple]:
    yield from _about_span(node, argument)
    yield node, _eg("confidence"), _number(argument.confidence)
    yield from ((node, _eg("entity"), entity_iri(document, entity)) for entity in argument.entities)
    if argument.quantity:
        yield node, _eg("quantity"), _number(argument.quantity.value)
        yield node, _eg("unit"), _text(argument.quantity.unit)


def _about_span(node: URIRef, span: Span) -> list[Triple]:
    return [(node, _LABEL, _text(span.text)), (node, _START, _number(span.start)), (node, _END, _number(span.end))]


def _speakers(document: URIRef, extraction: Extraction) -> Iterator[Triple]:
    """Link each statement that reports an event to its speaker."""
    for source in dict.fromkeys(event.reported_by for event in extraction.events):
        if source and source.speaker_words:
            statement = event_iri(document, source.trigger, extraction.schema)
            yield statement, _eg("speaker"), _filler_iri(statement, source.speaker_words)


def _embeddings(document: URIRef, extraction: Extraction) -> Iterator[Triple]:
    """Link each filler to the events in its words, but for those that are in turn inside a filler of one of them."""
    for _, group in groupby(extraction.events, lambda event: event.sentence):
        neighbours = list(group)
        for event, argument in [(each, filler) for each in neighbours for filler in each.arguments]:
            inside = [other for other in neighbours if other is not event and _holds(argument, other)]
            for inner in inside:
                if not any(_holds(part, inner) for other in inside if other is not inner for part in other.arguments):
                    filler = _filler_iri(event_iri(document, event.trigger, extraction.schema), argument)
                    yield filler, _eg("embeds"), event_iri(document, inner.trigger, extraction.schema)


def _holds(filler: Span, event: Event) -> bool:
    return filler.start <= event.trigger.start < filler.end


def _aliases(extraction: Extraction) -> list[Triple]:
    """Return the entities' aliases, which stand in the document's graph so that they go when it does."""
    document = document_iri(extraction.document.key)
    pairs = dict.fromkeys((entity, alias) for entity in entities_in(extraction.events) for alias in entity.aliases)
    return [(entity_iri(document, entity), _eg("alias"), _text(alias)) for entity, alias in pairs]


def _filler_iri(event: URIRef, filler: Span) -> URIRef:
    return _iri(f"{event}-filler-{filler.start}-{filler.end}")


def _sentence_iri(document: URIRef, sentence: Span) -> URIRef:
    return _iri(f"{document}#sentence-{sentence.start}-{sentence.end}")


# Making a term takes rdflib longer than storing it takes SQLite, so those that recur are kept.
@lru_cache(maxsize=2_000)
def _iri(text: str) -> URIRef:
    return URIRef(text)


@cache
def _class(schema: str, event_type: str) -> URIRef:
    return type_iri(f"{schema}:{local_name(event_type)}")


@cache
def _properties(schema: str, event_type: str, role: str) -> tuple[URIRef, URIRef]:
    return role_iris(f"{schema}:{local_name(event_type)}", local_name(role))


@cache
def _eg(name: str) -> URIRef:
    return EG[name]


@lru_cache(maxsize=20_000)
def _text(text: str) -> Literal:
    return Literal(text)


@lru_cache(maxsize=60_000, typed=True)
def _number(value: int | float) -> Literal:
    return Literal(value) if isinstance(value, int) else Literal(f"{Decimal(repr(value)):f}", datatype=XSD.decimal)


_START, _END, _DERIVED_FROM = EG.start, EG.end, PROV.wasDerivedFrom
