from pathlib import Path

import pytest
from helpers import CORPUS, ROOT, all_quads, blocks, rows, run
from hypothesis import given
from hypothesis import strategies as st
from stores import contents, sql

from eventgraph import Document, EventGraph
from eventgraph.derived import layers
from eventgraph.derived.articles import article_of, stored_article
from eventgraph.derived.entities import Entities
from eventgraph.derived.occurrences import conflicts
from eventgraph.derived.occurrences.layer import Occurrences
from eventgraph.events import Entity, Event
from eventgraph.graph.vocabulary import ENTITY_CLASSES, entity_at, entity_iri
from eventgraph.pipeline import Pipeline
from eventgraph.store.database import Database

ARREST = Document("Police arrested Karl Weber in Bonn on Monday.", id="arrest", date="2025-03-05")


def test_a_rebuild_needs_no_model_and_gives_the_same_graph(graph, monkeypatch):
    before = all_quads(graph)
    monkeypatch.delattr(Pipeline, "extract_from")
    shared = "SELECT id FROM terms WHERE value IN ('urn:eventgraph:entities', 'urn:eventgraph:occurrences')"
    sql(graph.db, f"DELETE FROM quads WHERE g IN ({shared})")
    assert graph.rebuild(every_layer=True) == ["entities", "occurrences"]
    assert all_quads(graph) == before


def test_a_store_that_is_up_to_date_is_left_alone(graph):
    before = contents(graph.db)
    assert graph.rebuild() == []
    assert contents(graph.db) == before


def test_a_changed_rule_reaches_a_store_with_its_next_change(graph, monkeypatch):
    assert graph.stats().occurrences < graph.stats().events
    monkeypatch.setattr(conflicts, "CONFLICTS", [lambda later, earlier: True])
    monkeypatch.setattr(Occurrences, "version", Occurrences.version + 1)
    graph.remove("2024-10-08-storm.txt")
    assert graph.stats().occurrences == graph.stats().events
    assert graph.rebuild() == []


def test_the_layers_after_an_outdated_one_are_rebuilt_too(graph, monkeypatch):
    monkeypatch.setattr(Occurrences, "version", 0)
    assert graph.rebuild() == ["occurrences"]
    monkeypatch.setattr(Entities, "version", 0)
    assert graph.rebuild() == ["entities", "occurrences"]


def test_the_command_says_what_it_did(corpus_file):
    Path("eventgraph.db").write_bytes(Path(corpus_file.db).read_bytes())
    assert run("rebuild").stdout == "Every layer is up to date\n"
    assert run("rebuild", "--all").stdout == "Rebuilt: entities, occurrences\n"


def test_the_layer_in_the_docs_reaches_an_old_store_and_follows_its_changes(graph, monkeypatch):
    (code,) = blocks(ROOT / "docs" / "architecture.md", "python")
    example = {}
    exec(code, example)
    monkeypatch.setattr(layers, "LAYERS", [*layers.LAYERS, example["Sizes"]])
    query = "SELECT (COUNT(*) AS ?n) (SUM(?events) AS ?sum) { ?document eg:eventCount ?events }"
    assert graph.rebuild() == ["sizes"]
    graph.ingest(ARREST)
    assert rows(graph, query) == [("13", str(graph.stats().events))]
    graph.remove("arrest")
    assert rows(graph, query) == [("12", str(graph.stats().events))]
    assert graph.stats().imports == ()


def test_an_article_is_the_same_from_the_extractor_and_from_its_graph(corpus_file):
    with Database(corpus_file.db).reading() as store:
        for extraction in corpus_file.extract(CORPUS):
            document = extraction.document
            fresh = article_of(document.key, document.title, document.date, extraction.events)
            assert stored_article(store, document.key) == fresh
            found = corpus_file.document(document.id).events
            assert [Event(**{name: getattr(each, name) for name in Event.__dataclass_fields__}) for each in found] == [
                *fresh.events
            ]


@given(st.text(min_size=1), st.sampled_from(list(ENTITY_CLASSES)), st.booleans())
def test_an_entitys_iri_spells_its_name_and_kind(name, kind, is_confirmed):
    iri = entity_iri("urn:eventgraph:document:1", Entity(name, kind, is_confirmed=is_confirmed))
    entity = entity_at(str(iri))
    assert (entity.name, entity.kind, entity_iri("urn:eventgraph:document:1", entity)) == (name, kind, iri)


@pytest.mark.parametrize("text", ["Russia invaded Georgia.", "Police arrested two men in Georgia."])
def test_a_rebuild_keeps_a_country_apart_from_a_region(text):
    graph = EventGraph()
    graph.ingest(Document(text))
    graph.rebuild(every_layer=True)
    query = "SELECT ?name ?code { ?e a eg:Place ; rdfs:label ?name OPTIONAL { ?e eg:countryCode ?code } }"
    expected = ("Georgia", "GE") if "Russia" in text else ("Georgia (region)", None)
    assert expected in rows(graph, query)
