"""Removing documents and imported graphs, by whatever a user knows them by."""

import os
from collections.abc import Iterable

from rdflib import Graph, Literal, URIRef

from eventgraph.errors import InputError
from eventgraph.graph.vocabulary import DCT, document_iri, document_key, is_derived, schema_of_graph, unchecked_iri
from eventgraph.ingestion.graphs import remove_documents, remove_schema
from eventgraph.ingestion.reports import RemovalReport
from eventgraph.store.database import Database
from eventgraph.store.predicates import forget_ended_repeats
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf

_EXAMPLES = 5


def remove(database: Database, targets: Iterable[str], dry_run: bool) -> RemovalReport:
    """All of them or, if one is unknown or ambiguous, none."""
    with (database.reading if dry_run else database.writing)() as store:
        names = sorted({name for target in targets for name in _graphs_meant(store, target)})
        keys = [key for name in names if (key := document_key(name))]
        imported = [name for name in names if not document_key(name)]
        if not dry_run:
            remove_documents(store, keys)
            for name in imported:
                if schema := schema_of_graph(name):
                    remove_schema(store, schema)
                else:
                    store.remove_graph(Graph(store, name))
            if imported:
                forget_ended_repeats(store.connection)
    if not dry_run:
        database.tidy(erasing=True)
    return RemovalReport(tuple(str(document_iri(key)) for key in keys), tuple(map(str, imported)))


def _graphs_meant(store: SqlStore, target: str) -> set[URIRef]:
    iri = unchecked_iri(target)
    if is_derived(iri) and not schema_of_graph(iri):
        raise InputError(f"<{iri}> is the store's own, and cannot be removed.")
    if store.has_graph(iri):
        return {iri}
    path = os.path.realpath(os.path.expanduser(target))
    found_there = set(map(document_iri, Shelf(store.connection).keys_under(path))) if target.strip() else set()
    found_there |= {URIRef(str(name)) for name, source in store.versions().items() if source == path}
    by_detail = {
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
