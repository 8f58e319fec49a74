"""Giving a store its corrections. They are applied whenever a document's graph is written."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rdflib import RDF, RDFS, Literal, URIRef

from eventgraph.graph.layers import Layer, readers_of
from eventgraph.graph.vocabulary import DCT, EG, ENTITY_CLASSES, document_key, schema_of_event
from eventgraph.ingestion.batches import Progress
from eventgraph.ingestion.correction_files import read_rules
from eventgraph.ingestion.graphs import CORRECTIONS, stored_corrections
from eventgraph.ingestion.reextraction import reextract
from eventgraph.ingestion.reports import CorrectionReport
from eventgraph.linking.corrections import Corrections, Rule
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.shelf import Shelf

# Stands for a document's reader until it has been read again, so `ingest`, `reextract` or `correct` can finish the job.
_WAITING = "waiting for corrections"
_KINDS = {EG[name]: kind for kind, name in ENTITY_CLASSES.items()}


def correct(
    database: Database, path: Path, readers: Sequence[Reader], workers: int, on_progress: Progress | None
) -> CorrectionReport:
    with database.writing() as store:
        shelf, before = Shelf(store.connection), stored_corrections(store).rules
        rules = read_rules(path, lambda name: _kind_of(store, name))
        withdrawn, new = (
            [rule for rule in these if rule not in those] for these, those in ((before, rules), (rules, before))
        )
        touched = {
            rule: [each for each in _documents(store, rule) if shelf.get(document_key(each) or "")]
            for rule in (*withdrawn, *new)
        }
        for rule, documents in touched.items():
            for document in documents:
                for schema in readers_of(store.version(document)):
                    if schema_of_event(rule.event) in (None, schema):
                        store.set_version(document, Layer(schema, _WAITING).added_to(store.version(document)))
        shelf.put_setting(CORRECTIONS, Corrections(rules).to_json())
        layers = (layer for version in store.versions().values() for layer in readers_of(version).items())
        waiting = {schema for schema, reader in layers if reader == _WAITING}
    done = sum(
        reextract(database, each, workers, on_progress, _WAITING).updated for each in readers if each.schema in waiting
    )
    unused = tuple(str(rule) for rule in new if not touched[rule])
    others = tuple(sorted(waiting - {each.schema for each in readers}))
    return CorrectionReport(len(rules), tuple(map(str, withdrawn)), unused, done, others)


def _entities(store: SqlStore, name: str) -> set[URIRef]:
    graph = store.dataset()
    named = (each for naming in (RDFS.label, EG.alias) for each in graph.subjects(naming, Literal(name)))
    return {each for each in named if isinstance(each, URIRef) and graph.value(each, RDF.type) in _KINDS}


def _kind_of(store: SqlStore, name: str) -> str | None:
    """The commonest."""
    graph, counts = store.dataset(), Counter[str]()
    for entity in sorted(_entities(store, name)):
        counts[_KINDS[URIRef(str(graph.value(entity, RDF.type)))]] += len(list(graph.subjects(EG.entity, entity)))
    return next((kind for kind, _ in counts.most_common(1)), None)


def _documents(store: SqlStore, rule: Rule) -> set[URIRef]:
    """Those that the rule changes, or has changed."""
    graph = store.dataset()
    if rule.action == "reject":
        return {URIRef(rule.event.partition("#")[0])}
    entities = {entity for name in rule.names for entity in _entities(store, name)}
    found = {
        URIRef(str(filler).partition("#")[0]) for entity in entities for filler in graph.subjects(EG.entity, entity)
    }
    if rule.action == "merge":
        return found
    marks = {each: [each, *graph.objects(each, DCT.identifier), *graph.objects(each, DCT.source)] for each in found}
    return {each for each in found if not set(map(str, marks[each])).isdisjoint(rule.documents)}
