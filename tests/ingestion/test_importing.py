import json
from pathlib import Path

import pyoxigraph
import pytest
import rdflib
from helpers import CORPUS, all_quads, rows, run
from stores import contents

from eventgraph import EventGraph
from eventgraph.errors import InputError

PEOPLE = """@prefix my: <http://example.org/my/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
my:sandel my:name "Viktor Sandel" ; my:party [ my:name "Grün"@de ] ; my:since "2019-05-01+02:00"^^xsd:date ; a "x" .
"""
JOIN = """PREFIX my: <http://example.org/my/>
SELECT DISTINCT ?party { ?e a frame:Arrest ; role:Suspect/eg:entity/rdfs:label ?name .
[ my:name ?name ] my:party/my:name ?party }"""


def written(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_events_join_with_a_users_data(graph, encoding):
    assert graph.import_rdf(written("my people.ttl", PEOPLE, encoding)).graphs == (
        "urn:eventgraph:import:my%20people.ttl",
    )
    assert rows(graph, JOIN) == [("Grün",)]
    assert rows(graph, "SELECT ?day { ?s <http://example.org/my/since> ?day }") == [("2019-05-01+02:00",)]
    assert rdflib.NORMALIZE_LITERALS


def test_a_file_replaces_its_own_graph_and_no_other(graph):
    before = all_quads(graph)
    graph.import_rdf(written("people.ttl", PEOPLE))
    graph.import_rdf(written("people.ttl", PEOPLE.replace("Grün", "Rot")))
    assert rows(graph, JOIN) == [("Rot",)]
    graph.import_rdf(written("other/people.ttl", PEOPLE))
    assert sorted(rows(graph, JOIN)) == [("Grün",), ("Rot",)]
    assert rows(graph, 'SELECT (COUNT(*) AS ?n) { ?s a "x" }') == [("1",)]
    graph.remove(["people.ttl", graph.stats().imports[1]])
    assert all_quads(graph) == before


def test_a_named_graph_is_added_to_and_the_same_file_adds_nothing(graph):
    sizes = []
    for text in (PEOPLE, PEOPLE, "<urn:a> <urn:b> <c> ."):
        graph.import_rdf(written("a.ttl", text), "urn:mine")
        sizes += rows(graph, "SELECT (COUNT(*) AS ?n) { GRAPH <urn:mine> { ?s ?p ?o } }")
    assert sizes == [("5",), ("5",), ("6",)]
    assert rows(graph, "SELECT ?o { <urn:a> ?p ?o }") == [("file:///c",)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["all.nq", "all.trig", "all.jsonld"])
def test_an_export_is_imported_whole(corpus_file, stores, name):
    corpus_file.export(name)
    copy = EventGraph(stores.new())
    assert copy.import_rdf(name).documents == 12
    assert all_quads(copy) == all_quads(corpus_file)
    assert (copy.reextract().updated, copy.ingest(CORPUS).updated) == (0, 12)
    assert all_quads(copy) == all_quads(corpus_file)


@pytest.mark.slow
def test_an_export_without_graphs_counts_nothing_twice(graph):
    before = graph.stats()
    graph.export("all.ttl")
    graph.import_rdf("all.ttl")
    assert (graph.stats().events, graph.stats().triples) == (before.events, before.triples)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.nq", "a.trig", "a.jsonld", "a.ttl", "a.owl"])
def test_imported_data_is_exported(name):
    graph = EventGraph()
    graph.import_rdf(written("people.ttl", PEOPLE + "my:e a <urn:eventgraph:frame#Attack> ."))
    graph.export(name)
    graph.export("events.csv")
    peer = pyoxigraph.Store()
    peer.load(path=name, format=pyoxigraph.RdfFormat.RDF_XML if name == "a.owl" else None)
    found = peer.query('ASK { ?s a "x" ; ?p [ ?q "Grün"@de ] }', use_default_graph_as_union=True)
    assert (bool(found), len(peer)) == (True, graph.stats().triples)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.ttl", PEOPLE + "my:a my:b .", "line 3"),
        ("a.nt", "<urn:a> <urn:b> <urn:c> .\nnonsense", "not valid nt"),
        ("a.ttl", "<urn:a b> <urn:b> <urn:c> .", "not a valid IRI"),
        ("a.owl", "<rdf:RDF", "not valid xml"),
        ("a.csv", "a,b", "must end in"),
        ("a.jsonld", json.dumps({"@context": [{}, "context.jsonld"], "@id": "urn:a"}), "nothing is fetched"),
        ("a.jsonld", json.dumps({"@context": {"@import": "context.jsonld"}}), "nothing is fetched"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(graph, name, text, message):
    before = contents(graph.db)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        graph.import_rdf(written(name, text))
    assert contents(graph.db) == before


@pytest.mark.slow
def test_xml_reads_no_other_file():
    Path("private.txt").write_text("s3cret")
    document = f"""<!DOCTYPE r [<!ENTITY e SYSTEM "{Path("private.txt").absolute().as_uri()}">]>
    <rdf:RDF xmlns:rdf="{rdflib.RDF}"><rdf:Description rdf:about="urn:a">
    <rdf:value>a&e;</rdf:value></rdf:Description></rdf:RDF>"""
    graph = EventGraph()
    graph.import_rdf(written("a.rdf", document))
    assert rows(graph, "SELECT ?o { <urn:a> ?p ?o }") == [("a",)]


@pytest.mark.slow
def test_the_command():
    done = run("import", written("people.ttl", PEOPLE), "missing.ttl")
    assert (done.returncode, done.stdout) == (1, "people.ttl: 5 triples read into <urn:eventgraph:import:people.ttl>\n")
    assert "store's own names" in run("import", "people.ttl", "--graph", "urn:eventgraph:ontology").stderr
