"""Giving a store its corrections. They are applied whenever a document's graph is written."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rdflib import RDF, RDFS, Literal, URIRef

from eventgraph.graph.vocabulary import EG, ENTITY_CLASSES, document_key, schema_of_event
from eventgraph.ingestion.batches import Progress
from eventgraph.ingestion.correction_files import read_rules
from eventgraph.ingestion.reextraction import reextract
from eventgraph.ingestion.reports import CorrectionReport
from eventgraph.ingestion.stored_corrections import StoredCorrections
from eventgraph.interpretation.corrections import Rule
from eventgraph.pipeline import Reader
from eventgraph.store.database import Database
from eventgraph.store.quads import SqlStore
from eventgraph.store.readers import Readers
from eventgraph.store.texts import TextStore

_KINDS = {EG[name]: kind for kind, name in ENTITY_CLASSES.items()}


def correct(
    database: Database, path: Path, readers: Sequence[Reader], workers: int, on_progress: Progress | None
) -> CorrectionReport:
    with database.writing() as store:
        before = StoredCorrections(store).rules
        rules = read_rules(path, lambda name: _kind_of(store, name))
        unused = change_rules(store, rules)
    done, others = read_waiting(database, readers, workers, on_progress)
    withdrawn = (rule for rule in before if rule not in rules)
    return CorrectionReport(len(rules), tuple(map(str, withdrawn)), tuple(map(str, unused)), done, others)


def change_rules(store: SqlStore, rules: Sequence[Rule]) -> list[Rule]:
    """Make these the store's rules, mark the documents that change, and return the new rules that fit none."""
    corrections, unused = StoredCorrections(store), []
    withdrawn = [rule for rule in corrections.rules if rule not in rules]
    new = [rule for rule in rules if rule not in corrections.rules]
    for rule in (*withdrawn, *new):
        keys = _keys_changed_by(store, rule)
        for key in keys:  # so that `ingest`, `reextract` or `correct` can finish a job that is interrupted
            Readers(store.connection).mark_as_waiting(key, schema_of_event(rule.event))
        if not keys and rule in new:
            unused.append(rule)
    corrections.save(rules)
    return unused


def waiting_schemas(database: Database) -> set[str]:
    """Return the schemas that have events still to be corrected."""
    with database.reading() as store:
        readers = Readers(store.connection).of_all()
    return {each.schema for by_schema in readers.values() for each in by_schema.values() if each.is_waiting}


def read_waiting(
    database: Database, readers: Sequence[Reader], workers: int, on_progress: Progress | None
) -> tuple[int, tuple[str, ...]]:
    """Read the marked documents again. Returns their number, and the schemas that need another model."""
    waiting = waiting_schemas(database)
    done = sum(
        reextract(database, each, workers, on_progress, only_waiting=True).updated
        for each in readers
        if each.schema in waiting
    )
    return done, tuple(sorted(waiting - {each.schema for each in readers}))


def _entities(store: SqlStore, name: str) -> set[URIRef]:
    graph = store.dataset()
    named = (each for naming in (RDFS.label, EG.alias) for each in graph.subjects(naming, Literal(name)))
    return {each for each in named if isinstance(each, URIRef) and graph.value(each, RDF.type) in _KINDS}


def _kind_of(store: SqlStore, name: str) -> str | None:
    """Return the commonest kind among the entities of this name."""
    graph, counts = store.dataset(), Counter[str]()
    for entity in sorted(_entities(store, name)):
        counts[_KINDS[URIRef(str(graph.value(entity, RDF.type)))]] += len(list(graph.subjects(EG.entity, entity)))
    return next((kind for kind, _ in counts.most_common(1)), None)


def _keys_changed_by(store: SqlStore, rule: Rule) -> set[str]:
    """Return the keys of the stored texts that the rule changes, or has changed."""
    graph, texts = store.dataset(), TextStore(store.connection)

    def latest(keys: Iterable[str | None]) -> set[str]:
        return {each.key for key in keys if key and (each := texts.latest_version(key))}

    if rule.action == "reject":
        return latest([document_key(rule.event.partition("#")[0])])
    entities = {entity for name in rule.names for entity in _entities(store, name)}
    fillers = (str(filler) for entity in entities for filler in graph.subjects(EG.entity, entity))
    found = latest({document_key(filler.partition("#")[0]) for filler in fillers})
    if rule.action == "merge":
        return found
    return found & latest(key for name in rule.documents for key in (document_key(name), *texts.keys_named(name)))
