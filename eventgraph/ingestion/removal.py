"""Removing documents and imported graphs, by whatever a user knows them by."""

import os
from collections.abc import Iterable

from rdflib import RDF, Graph, Literal, URIRef

from eventgraph.documents.document import storable_text
from eventgraph.errors import InputError
from eventgraph.graph.vocabulary import DCT, EG, document_iri, document_key, is_derived, schema_of_graph, unchecked_iri
from eventgraph.ingestion.graphs import remove_graphs, remove_schema
from eventgraph.ingestion.reports import RemovalReport
from eventgraph.store.database import Database
from eventgraph.store.predicates import forget_ended_repeats
from eventgraph.store.quads import SqlStore
from eventgraph.store.texts import TextStore

_EXAMPLES = 5


def remove(database: Database, targets: Iterable[str], dry_run: bool) -> RemovalReport:
    """All of them or, if one is unknown or ambiguous, none. A text's earlier versions go with it."""
    with (database.reading if dry_run else database.writing)() as store:
        texts = TextStore(store.connection)
        names = sorted({name for target in targets for name in _graphs_meant(store, target)})
        keys = [key for name in names if (key := document_key(name))]
        earlier = sorted({each.key for key in keys for each in texts.earlier_versions(key)})
        imported = [name for name in names if not document_key(name)]
        held_by = []
        if not dry_run:
            wordings = {each.document.text for each in map(texts.get, keys) if each}
            remove_graphs(store, keys)
            for key in (*keys, *earlier):
                texts.remove(key)
            _remove_imported(store, imported)
            held_by = _other_holders(store, [*keys, *earlier], wordings)
    if not dry_run and (holder := database.erase()):
        held_by.append(holder)
    documents, versions = (tuple(str(document_iri(key)) for key in each) for each in (keys, earlier))
    return RemovalReport(documents, tuple(map(str, imported)), versions, tuple(held_by))


def _remove_imported(store: SqlStore, names: list[URIRef]) -> None:
    for name in names:
        if schema := schema_of_graph(name):
            remove_schema(store, schema)
        else:
            store.remove_graph(Graph(store, name))
    if names:
        forget_ended_repeats(store.connection)


def _other_holders(store: SqlStore, keys: list[str], texts: set[str]) -> list[str]:
    """What in the store still has the words of the documents that were removed."""
    twins = TextStore(store.connection).keys_with_text(text for text in texts if text.strip())
    graphs = {each.identifier for key in keys for each in store.contexts((document_iri(key), RDF.type, EG.Document))}
    return [
        *(f"<{document_iri(key)}> has the same text under another date. Remove it too." for key in sorted(twins)),
        *(f"The imported graph <{name}> has sentences of what was removed. Remove it too." for name in sorted(graphs)),
    ]


def _graphs_meant(store: SqlStore, target: str) -> set[URIRef]:
    iri, texts = unchecked_iri(storable_text(target)), TextStore(store.connection)
    if is_derived(iri) and not schema_of_graph(iri):
        raise InputError(f"<{iri}> is the store's own, and cannot be removed.")
    if store.has_graph(iri) or texts.get(document_key(iri) or ""):
        return {iri}
    path = storable_text(os.path.realpath(os.path.expanduser(target.replace("\0", ""))))
    found_there = _latest_of(texts, texts.keys_under(path)) if target.strip() else set()
    found_there |= {URIRef(str(name)) for name, source in store.versions().items() if source == path}
    by_detail = _latest_of(texts, texts.keys_named(target)) | {
        subject
        for detail in (DCT.identifier, DCT.source)
        for subject in store.dataset().subjects(detail, Literal(target))
        if isinstance(subject, URIRef) and document_key(subject) and store.has_graph(subject)
    }
    if found_there and by_detail <= found_there:
        return found_there
    if len(by_detail | found_there) == 1:
        return by_detail
    if not by_detail:
        raise InputError(f"No document or imported graph has the IRI, id, URL or path {target!r}. Nothing was removed.")
    examples = ", ".join(sorted(by_detail | found_there)[:_EXAMPLES])
    raise InputError(
        f"{target!r} fits {len(by_detail | found_there)} documents, so nothing was removed. "
        f"Give an absolute path, or an IRI: {examples}"
    )


def _latest_of(texts: TextStore, keys: set[str]) -> set[URIRef]:
    """Those that are no earlier version of another among them."""
    earlier = {each.key for key in keys for each in texts.earlier_versions(key)}
    return set(map(document_iri, keys - earlier))
