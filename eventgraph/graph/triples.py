"""A document's events as triples."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from functools import cache, lru_cache
from itertools import groupby
from urllib.parse import quote

from rdflib import RDF, RDFS, XSD, Literal, URIRef
from rdflib.term import Node

from eventgraph.documents.copies import has_row_id
from eventgraph.documents.document import Document
from eventgraph.events import Argument, Entity, Event, Extraction, Span
from eventgraph.graph.vocabulary import (
    DCT,
    EG,
    ENTITY_CLASSES,
    META,
    PROV,
    SEM,
    document_iri,
    event_iri,
    local_name,
    schema_prefixes,
)

type Triple = tuple[Node, Node, Node]

_TYPE, _LABEL = RDF.type, RDFS.label


def document_triples(extraction: Extraction, copies: Sequence[Document] = ()) -> list[Triple]:
    """The document's own graph, in which every subject belongs to the document."""
    iri = document_iri(extraction.document.key)
    triples = about_document(copies or [extraction.document])
    for sentence in dict.fromkeys(event.sentence for event in extraction.events):
        node = _sentence_iri(iri, sentence)
        triples += [(node, _TYPE, _eg("Sentence")), *_about_span(node, sentence), (node, _DERIVED_FROM, iri)]
    statements = {event.reported_by.trigger for event in extraction.events if event.reported_by}
    for event in extraction.events:
        triples += _about_event(iri, event, extraction.schema)
        if event.trigger in statements and (speaker := event.speaker):
            node = event_iri(iri, event.trigger, extraction.schema)
            triples.append((node, _eg("speaker"), _filler_iri(node, speaker)))
    return triples + list(_embeddings(iri, extraction)) + _aliases(extraction) + _about_entities(extraction, False)


def entity_triples(extraction: Extraction) -> list[Triple]:
    """What is said of the people, organisations and places that other documents can name too."""
    return _about_entities(extraction, shared=True)


def about_document(copies: Sequence[Document]) -> list[Triple]:
    """What is said of the document itself: the first copy's title and date, and each copy's id, URL and metadata."""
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
    yield node, _eg("status"), _eg(event.status.title())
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


def _about_filler(document: URIRef, node: URIRef, argument: Argument) -> Iterator[Triple]:
    yield from _about_span(node, argument)
    yield node, _eg("confidence"), _number(argument.confidence)
    yield from ((node, _eg("entity"), _entity_iri(document, entity)) for entity in argument.entities)
    if argument.quantity:
        yield node, _eg("quantity"), _number(argument.quantity.value)
        yield node, _eg("unit"), _text(argument.quantity.unit)


def _about_span(node: URIRef, span: Span) -> list[Triple]:
    return [(node, _LABEL, _text(span.text)), (node, _START, _number(span.start)), (node, _END, _number(span.end))]


def _embeddings(document: URIRef, extraction: Extraction) -> Iterator[Triple]:
    """From each filler to the events in its words, but for those that are in turn inside a filler of one of them."""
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
    """They stand in the document's graph, and so go when it does."""
    document = document_iri(extraction.document.key)
    pairs = dict.fromkeys((entity, alias) for entity in _entities(extraction) for alias in entity.aliases)
    return [(_entity_iri(document, entity), _eg("alias"), _text(alias)) for entity, alias in pairs]


def _about_entities(extraction: Extraction, shared: bool) -> list[Triple]:
    triples: list[Triple] = []
    for entity in (entity for entity in dict.fromkeys(_entities(extraction)) if _is_shared(entity) == shared):
        node = _entity_iri(document_iri(extraction.document.key), entity)
        triples += [(node, _TYPE, _eg(ENTITY_CLASSES[entity.kind])), (node, _LABEL, _text(entity.name))]
        triples += [(node, _eg("countryCode"), _text(entity.country_code))] if entity.country_code else []
    return triples


def _entities(extraction: Extraction) -> Iterator[Entity]:
    return (entity for event in extraction.events for argument in event.arguments for entity in argument.entities)


def _is_shared(entity: Entity) -> bool:
    """Two articles that each name only a "Smith" need not mean one person."""
    return entity.kind != "person" or " " in entity.name or entity.is_confirmed


def _filler_iri(event: URIRef, filler: Span) -> URIRef:
    return _iri(f"{event}-filler-{filler.start}-{filler.end}")


def _entity_iri(document: URIRef, entity: Entity) -> URIRef:
    name = quote(entity.name, safe=" ").replace("_", "%5F").replace(" ", "_")
    return URIRef(f"urn:eventgraph:entity:{entity.kind}:{name}" if _is_shared(entity) else f"{document}#person-{name}")


def _sentence_iri(document: URIRef, sentence: Span) -> URIRef:
    return _iri(f"{document}#sentence-{sentence.start}-{sentence.end}")


# Making a term takes rdflib longer than storing it takes SQLite, so those that recur are kept.
@lru_cache(maxsize=2_000)
def _iri(text: str) -> URIRef:
    return URIRef(text)


@cache
def _class(schema: str, event_type: str) -> URIRef:
    return URIRef(schema_prefixes(schema)[schema] + local_name(event_type))


@cache
def _properties(schema: str, event_type: str, role: str) -> tuple[URIRef, URIRef]:
    _, shared, own = schema_prefixes(schema).values()
    return URIRef(shared + local_name(role)), URIRef(f"{own}{local_name(event_type)}.{local_name(role)}")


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
