import json
import shutil
from pathlib import Path
from random import Random

import pytest
from helpers import CORPUS, all_quads, rows, run, write_jsonl
from rdflib import Graph
from stores import contents

from eventgraph import Document, EventGraph
from eventgraph.errors import ModelError
from eventgraph.graph.vocabulary import ONTOLOGY_GRAPH
from eventgraph.model_folder import BUILT_IN, write_manifest
from eventgraph.store.database import Database

STORY = "Police arrested Karl Weber in Bonn on Monday. The bank fired him last week. He stole two cars from its garage."
EDITED = STORY.replace("Karl Weber", "Kurt Wagner")
OTHER = "Rain fell all day. Farmers sold their cattle."
URL = "https://example.org/news/1"


def counts(report):
    return report.added, report.updated, report.unchanged


def mentions(graph, words):
    return graph.query("ASK { ?s rdfs:label ?label FILTER CONTAINS(?label, ?words) }", {"words": words}).askAnswer


def test_a_second_run_changes_not_a_byte(graph):
    before = contents(graph.db)
    assert counts(graph.ingest(CORPUS)) == (0, 0, 12)
    assert contents(graph.db) == before


@pytest.mark.slow
def test_the_graph_depends_on_neither_folder_nor_order(corpus_graph, stores):
    files = sorted(Path(shutil.copytree(CORPUS, "moved")).glob("*.txt"), reverse=True)
    again = EventGraph(stores.new())
    again.ingest(files[:5])
    assert counts(again.ingest(files)) == (7, 0, 5)
    assert all_quads(again) == all_quads(corpus_graph)


def test_each_document_is_a_named_graph_and_subtypes_count(corpus_graph):
    found = rows(
        corpus_graph,
        "SELECT ?g ?d { ?e a/rdfs:subClassOf* frame:Attack GRAPH ?g { ?e a frame:Invading ; prov:wasDerivedFrom ?d } }",
    )
    assert found
    assert all(graph == document for graph, document in found)


def test_one_person_in_several_documents_is_one_node(corpus_graph):
    query = "SELECT DISTINCT ?who ?d { ?who rdfs:label ?name . ?e ?role [ eg:entity ?who ] ; prov:wasDerivedFrom ?d }"
    people, documents = zip(*rows(corpus_graph, query, name="Viktor Sandel"), strict=True)
    assert (len(set(people)), len(documents)) == (1, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("a.jsonl", {"id": 1, "text": STORY}), ("a.jsonl", {"id": 1, "text": EDITED})),
        (("a.jsonl", {"url": URL, "text": STORY}), ("b.jsonl", {"url": URL, "text": EDITED})),
    ],
)
def test_an_edit_replaces_the_old_text_and_its_entities(graph, before, after):
    graph.ingest(write_jsonl(*before))
    assert mentions(graph, "Weber")
    assert counts(graph.ingest(write_jsonl(*after))) == (0, 1, 0)
    assert not mentions(graph, "Weber")
    assert mentions(graph, "Viktor Sandel")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("a.jsonl", {"id": 1, "text": STORY}), ("a.jsonl", {"id": 1, "text": OTHER})),
        (("a.jsonl", {"id": 1, "text": STORY}), ("b.jsonl", {"id": 1, "text": EDITED})),
        (("a.jsonl", {"date": "2024-03-05", "text": STORY}), ("a.jsonl", {"date": "2024-03-06", "text": EDITED})),
        (
            ("a.jsonl", {"url": "https://example.org/", "text": STORY}),
            ("b.jsonl", {"url": "https://example.org/", "text": OTHER}),
        ),
        (("a.jsonl", {"url": URL, "text": STORY}), ("a.jsonl", {"url": URL, "text": "Page not found"})),
        (("a.jsonl", {"url": URL, "text": STORY}), ("b.jsonl", {"url": URL, "text": OTHER})),
    ],
)
def test_another_document_erases_nothing(graph, before, after):
    graph.ingest(write_jsonl(*before))
    assert counts(graph.ingest(write_jsonl(*after))) == (1, 0, 0)
    assert mentions(graph, "Weber")


def test_a_corrected_title_is_taken_but_a_copy_under_another_title_is_not(graph):
    graph.ingest(write_jsonl("a.jsonl", {"title": "Banker hled", "text": STORY}))
    assert counts(graph.ingest(write_jsonl("a.jsonl", {"title": "Banker held", "text": STORY}))) == (0, 1, 0)
    for _ in range(2):
        assert counts(graph.ingest(write_jsonl("b.jsonl", {"title": "Banker, again", "text": STORY}))) == (0, 0, 1)
    assert rows(graph, 'SELECT ?t { ?d dct:title ?t FILTER STRSTARTS(?t, "Banker") }') == [("Banker held",)]


def test_documents_from_python(graph):
    report = graph.ingest([Document(STORY, date="5 March 2024"), Document(STORY, date="2024-03-05"), Document("")])
    assert counts(report) == (2, 0, 1)
    assert counts(graph.ingest(Document(EDITED, date="2024-03-05"))) == (1, 0, 0)  # with no id, it edits nothing


@pytest.fixture
def strict_model():
    """One that finds no event."""
    folder = Path(shutil.copytree(BUILT_IN, "strict"))
    weights = json.loads((folder / "weights.json").read_text())
    weights["prior"]["type_threshold"] = 100
    (folder / "weights.json").write_text(json.dumps(weights))
    write_manifest(folder)
    return folder


@pytest.mark.slow
def test_another_model_reads_the_documents_again(graph, strict_model):
    assert counts(EventGraph(graph.db, strict_model).ingest(CORPUS)) == (0, 12, 0)
    assert (graph.stats().documents, graph.stats().events, graph.stats().entities) == (12, 0, 0)


@pytest.mark.slow
def test_reextract_reads_only_what_another_model_read_and_needs_no_file(graph, strict_model):
    before, copy = all_quads(graph), Path(shutil.copytree(CORPUS, "copy"))
    EventGraph(graph.db, strict_model).ingest(sorted(copy.glob("*.txt"))[:3])
    shutil.rmtree(copy)
    assert sorted(graph.stats().readers.values()) == [3, 9]
    assert run("reextract", "--db", graph.db).stdout == "3 read again, 9 up to date\n"
    assert all_quads(graph) == before
    assert counts(graph.reextract()) == (0, 0, 12)


def test_a_long_id_and_url_are_stored(graph):
    long = Random(1).randbytes(6000).hex()
    assert counts(graph.ingest(write_jsonl("a.jsonl", {"id": long, "url": URL + long, "text": STORY}))) == (1, 0, 0)


@pytest.mark.slow
def test_an_older_ontology_is_replaced(graph):
    before = all_quads(graph)
    with Database(graph.db).writing() as store:
        Graph(store, ONTOLOGY_GRAPH).add((ONTOLOGY_GRAPH, ONTOLOGY_GRAPH, ONTOLOGY_GRAPH))
        store.set_version(ONTOLOGY_GRAPH, "older")
    graph.ingest(CORPUS)
    assert all_quads(graph) == before


@pytest.mark.parametrize("name", sorted(path.name for path in BUILT_IN.iterdir()))
def test_a_damaged_model_is_refused_before_a_store_is_made(name):
    damaged = Path(shutil.copytree(BUILT_IN, "model"), name)
    damaged.write_bytes(damaged.read_bytes()[:100])
    with pytest.raises(ModelError, match=f"damaged: {name}"):
        EventGraph(model="model").ingest(CORPUS)
    assert not Path("eventgraph.db").exists()
