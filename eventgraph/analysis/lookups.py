"""One event, document or entity."""

from dataclasses import dataclass
from typing import NamedTuple

from rdflib import RDF, RDFS, URIRef

from eventgraph.analysis.filters import documents_named
from eventgraph.analysis.labels import entities_named
from eventgraph.analysis.querying import Session
from eventgraph.analysis.search import selected_events
from eventgraph.analysis.selection import Selection
from eventgraph.analysis.stored_events import DAY, Source, StoredEvent, id_and_url, stored_events
from eventgraph.errors import NotFoundError, QueryError
from eventgraph.events import Status
from eventgraph.graph.vocabulary import DCT, EG, ENTITY_CLASSES, document_iri, document_key, unchecked_iri
from eventgraph.store.texts import TextStore

_EXAMPLES = 5


@dataclass(frozen=True)
class StoredDocument:
    source: Source
    text: str | None  # an export has none
    events: list[StoredEvent]


@dataclass(frozen=True)
class Copy:
    """One place where a text was found."""

    id: str | None
    title: str | None
    url: str | None
    path: str | None
    metadata: dict[str, str]


@dataclass(frozen=True)
class Version:
    iri: str
    replaced_by: str | None  # the IRI of a later version, or None for the one that counts
    date: str | None
    text: str
    copies: list[Copy]


class Companion(NamedTuple):
    iri: str
    name: str
    occurrences: int


@dataclass(frozen=True)
class StoredEntity:
    iri: str
    name: str
    kind: str
    country_code: str | None
    aliases: list[str]
    companions: list[Companion]  # the commonest first


def event(session: Session, iri: str) -> StoredEvent:
    for found in stored_events(session, "VALUES ?event {} ?event eg:status ?any .", {"event": [unchecked_iri(iri)]}):
        return found
    raise NotFoundError(f"No event has the IRI {iri!r}.")


def document(session: Session, name: str) -> StoredDocument:
    iri = _the_one(documents_named(name, session), name)
    issued, title = _first(session, iri, DCT.issued), _first(session, iri, DCT.title)
    source = Source(str(iri), issued and issued[DAY], title, *id_and_url(session.store, iri))
    stored = TextStore(session.store.connection).get(document_key(iri) or "")
    events = list(selected_events(session, Selection(document=str(iri)), list(Status)))
    return StoredDocument(source, stored.document.text if stored else None, events)


def versions(session: Session, name: str) -> list[Version]:
    """Each text that has this IRI, id or URL, followed by its earlier versions."""
    texts, found = TextStore(session.store.connection), []
    for iri in sorted(documents_named(name, session)):
        if latest := texts.get(document_key(iri) or ""):
            found += [latest, *texts.earlier_versions(latest.key)]
    if not found:
        raise NotFoundError(f"{name!r} came from an export, so the store has no text of it.")
    return [
        Version(
            iri=str(document_iri(each.key)),
            replaced_by=each.replaced_by and str(document_iri(each.replaced_by)),
            date=each.document.iso_date,
            text=each.document.text,
            copies=[Copy(copy.id, copy.title, copy.url, copy.path, dict(copy.metadata)) for copy in each.copies],
        )
        for each in found
    ]


def entity(session: Session, name: str) -> StoredEntity:
    if not (found := entities_named(name, session)):
        raise NotFoundError(f"No entity has the IRI or name {name!r}.")
    iri = _the_one(found, name)
    kinds = (kind for kind, each in ENTITY_CLASSES.items() if str(EG[each]) in _values(session, iri, RDF.type))
    rows = session.internal("companions", "", {"one": iri})
    return StoredEntity(
        str(iri),
        _first(session, iri, RDFS.label) or str(iri),
        next(kinds, "other"),
        _first(session, iri, EG.countryCode),
        _values(session, iri, EG.alias),
        [Companion(str(other), str(label), int(count)) for other, label, count in rows],
    )


def _the_one(iris: list[URIRef], name: str) -> URIRef:
    if len(iris) > 1:
        raise QueryError(f"{name!r} can mean {len(iris)} things. Give an IRI: {', '.join(sorted(iris)[:_EXAMPLES])}")
    return iris[0]


def _values(session: Session, subject: URIRef, predicate: URIRef) -> list[str]:
    return sorted(str(value) for (*_, value), _ in session.store.triples((subject, predicate, None)))


def _first(session: Session, subject: URIRef, predicate: URIRef) -> str | None:
    return next(iter(_values(session, subject, predicate)), None)
